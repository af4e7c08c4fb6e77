// One reviewer's part in one task's review: the task on one side, and the questionnaire on the other.
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { FIELDS, problemsIn, type Answers, type Problems } from '../../core/review/questionnaire.ts';
import { ROLES, whyBarred, type Role } from '../../core/review/standing.ts';
import { findCandidate } from '../../prisma/store/candidates.ts';
import { claimNext } from '../../prisma/store/review-queue.ts';
import { findDraft, saveDraft, submitLabel, type Seat } from '../../prisma/store/reviews.ts';
import type { Env, Visit } from '../context.ts';
import { formOf, queryOf } from '../inputs.ts';
import { pathTo, withQuery } from '../links.ts';
import { Card } from '../parts/basics.tsx';
import { Labels } from '../parts/labels.tsx';
import { page, redirectWith } from '../parts/layout.tsx';
import { Questionnaire } from '../parts/questionnaire.tsx';
import { outlineOf } from './candidate/index.tsx';
import { Flips, patchesTab, Statement } from './candidate/overview.tsx';
import { loginLink } from './login.tsx';
import { InSplit } from './review.tsx';

const TITLES: Record<Role, string> = { label: 'Label', settle: 'Settle', check: 'Check' };
const JUMPS = { i: 'issue', t: 'test', x: 'fix', a: 'answers' };

/** A browser counts a line break as one character, and sends it as two. */
const Typed = z.string().transform((text) => text.replaceAll('\r\n', '\n'));
const Form = z
  .object({
    ...Object.fromEntries(FIELDS.map((field) => [field, Typed.optional()])),
    labelsSeen: z.coerce.number(),
  })
  .transform(({ labelsSeen, ...answers }) => ({ labelsSeen, answers }));

const roleOf = (c: Visit) => c.req.param('role') as Role;
const here = (c: Visit, ...path: string[]) =>
  withQuery(pathTo(c.var.collection.name, 'review', ...path), queryOf(c, InSplit));

function reviewerIdOf(c: Visit): number {
  if (c.var.reviewer) return c.var.reviewer.id;
  throw new HTTPException(401, {
    message: 'Give your name on the review page first. What you wrote is kept in this browser.',
  });
}

async function seatOf(c: Visit): Promise<Seat> {
  const candidate = await findCandidate(c.var.db, c.var.collection.id, c.req.param('id') ?? '');
  if (!candidate) throw new HTTPException(404, { message: 'There is no such task.' });
  return { candidateId: candidate.id, reviewerId: reviewerIdOf(c), role: roleOf(c) };
}

async function goToNext(c: Visit, done: string, skipped?: number) {
  const scope = { collectionId: c.var.collection.id, ...queryOf(c, InSplit) };
  const next = await claimNext(c.var.db, scope, reviewerIdOf(c), roleOf(c), skipped);
  if (!next) return redirectWith(c, `${done} Nothing more in that queue is for you.`.trim(), here(c));
  return done ? redirectWith(c, done, here(c, roleOf(c), next)) : c.redirect(here(c, roleOf(c), next), 303);
}

/** What was typed is stored before anything is asked of it. */
async function keptForm(c: Visit) {
  const [seat, form] = [await seatOf(c), await formOf(c, Form)];
  const isBlank = Object.values(form.answers).every((text) => !text);
  await saveDraft(c.var.db, seat, isBlank ? {} : form.answers);
  return { seat, ...form };
}

export const reviewFormPages = new Hono<Env>()
  .basePath(`/review/:role{(?:${ROLES.join('|')})}`)
  .post('/', (c) => goToNext(c, ''))
  .get('/:id', async (c) => {
    if (!c.var.reviewer) return c.redirect(loginLink(here(c, roleOf(c), c.req.param('id'))));
    return formPage(c, (await findDraft(c.var.db, await seatOf(c))) ?? {});
  })
  .post('/:id/draft', async (c) => {
    await keptForm(c);
    return c.body(null, 204);
  })
  .post('/:id/skip', async (c) => goToNext(c, '', (await keptForm(c)).seat.candidateId))
  .post('/:id', async (c) => {
    const { seat, answers, labelsSeen } = await keptForm(c);
    const problems = problemsIn(answers);
    if (Object.keys(problems).length > 0) return formPage(c, answers, { problems, status: 422 });
    const { refusal } = await submitLabel(c.var.db, seat, answers, labelsSeen);
    if (refusal) return formPage(c, answers, { refusal, status: 409 });
    return goToNext(c, `Your answers for ${c.req.param('id')} are in.`);
  });

async function formPage(
  c: Visit,
  answers: Answers,
  sent?: { problems?: Problems; refusal?: string; status: 409 | 422 },
) {
  const outline = await outlineOf(c);
  const { candidate, change, verdict, review } = outline;
  if (!review || !change) throw new HTTPException(404, { message: `${candidate.publicId} is not in review.` });
  const [role, reviewerId, id] = [roleOf(c), reviewerIdOf(c), candidate.publicId];
  const barred = whyBarred(role, reviewerId, review.step, review.labels);
  const refusal = barred ?? sent?.refusal;
  const title = `${TITLES[role]} ${id}`;
  return page(
    c,
    { title, section: 'Review', isWide: true, status: sent?.status },
    <div class="reviewing">
      <div>
        <header class="heading">
          <h1>{title}</h1>
          <nav class="choices" aria-label="Parts of the task">
            {Object.entries(JUMPS).map(([key, part]) => (
              <a class="chip" href={`#${part}`} data-key={key}>
                {part} <kbd>{key}</kbd>
              </a>
            ))}
          </nav>
        </header>
        {role === 'settle' && !barred && (
          <Card title="The labels so far">
            <Labels labels={review.labels} />
          </Card>
        )}
        <Statement change={change} verdict={verdict} />
        <Flips ids={verdict?.failToPass ?? []} />
        {patchesTab(c, outline)}
      </div>
      <form
        id="answers"
        class="card questionnaire"
        method="post"
        action={here(c, role, id)}
        data-draft={here(c, role, id, 'draft')}
        data-seat={[c.var.collection.id, candidate.id, reviewerId, role].join('/')}
        tabindex={-1}
        novalidate
      >
        {refusal && (
          <p class="note bad" role="alert">
            {refusal}
          </p>
        )}
        <input type="hidden" name="labelsSeen" value={role === 'settle' ? review.labels.length : 0} />
        <Questionnaire answers={answers} problems={sent?.problems ?? {}} />
        <footer>
          <button class="main" disabled={barred !== undefined}>
            Submit <kbd>Ctrl+Enter</kbd>
          </button>
          <button formaction={here(c, role, id, 'skip')}>Skip</button>
          <output id="saved" class="dim" />
        </footer>
      </form>
    </div>,
  );
}
