// The review form: the task on one side, and the questionnaire on the other.
import { randomUUID } from 'node:crypto';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { textHashOf, whyBarred, type Role } from '../../core/domain/review/label-state.ts';
import { problemsIn } from '../../core/domain/review/questionnaire.ts';
import { getDraft } from '../../prisma/store/drafts.ts';
import { getFormKey } from '../../prisma/store/reviewers.ts';
import { recordLabelView } from '../../prisma/store/reviews.ts';
import type { RequestContext } from '../context.ts';
import { queryOf } from '../inputs.ts';
import { pathTo, withQuery } from '../links.ts';
import { Card } from '../parts/basics.tsx';
import { Labels } from '../parts/labels.tsx';
import { page } from '../parts/layout.tsx';
import { Questionnaire } from '../parts/questionnaire.tsx';
import { SetAsideCard } from '../parts/set-aside.tsx';
import { outlineOf } from './candidate/index.tsx';
import { FailToPassCard, patchesTab, Statement } from './candidate/overview.tsx';
import { loginLink } from './login.tsx';
import { InSplit } from './review.tsx';

const TITLES: Record<Role, string> = { label: 'Label', settle: 'Settle', check: 'Check' };
const JUMPS = { i: 'issue', t: 'test', x: 'fix', a: 'answers' };

/** After a refused submission, the form marks what its draft still lacks. */
const ShowProblems = z.object({ problems: z.literal('show').optional() });

export const roleOf = (c: RequestContext) => c.req.param('role') as Role;
export const reviewUrl = (c: RequestContext, ...path: string[]) =>
  withQuery(pathTo(c.var.collection.name, 'review', ...path), queryOf(c, InSplit));
export const formUrl = (c: RequestContext, ...action: string[]) =>
  reviewUrl(c, roleOf(c), c.req.param('id') ?? '', ...action);

export function reviewerIdOf(c: RequestContext): number {
  if (c.var.reviewer) return c.var.reviewer.id;
  throw new HTTPException(401, {
    message: 'Give your name on the review page first. What you wrote is kept in this browser.',
  });
}

export async function formPage(c: RequestContext) {
  const outline = await outlineOf(c);
  const { candidate, change, verdict, review } = outline;
  if (!review || !change) throw new HTTPException(404, { message: `${candidate.publicId} is not in review.` });
  const role = roleOf(c);
  const reviewerId = reviewerIdOf(c);
  const id = candidate.publicId;
  const barred = whyBarred(role, reviewerId, review);
  const showsLabels = role === 'settle' && !barred;
  if (showsLabels) await recordLabelView(c.var.db, candidate.id, reviewerId);
  const { answers, version, setAside } = await getDraft(c.var.db, { candidateId: candidate.id, reviewerId, role });
  const hiddenFields = {
    formKey: await getFormKey(c.var.db, reviewerId),
    version,
    tab: randomUUID(),
    labelsSeen: role === 'settle' ? review.labels.length : 0,
    textSeen: textHashOf(change),
    setAsideSeen: setAside.map((entry) => entry.id).join(' '),
  };
  const title = `${TITLES[role]} ${id}`;
  return page(
    c,
    { title, section: 'Review', isWide: true },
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
        {setAside.map((entry) => (
          <SetAsideCard
            entry={entry}
            draft={answers}
            swapUrl={formUrl(c, 'swap', entry.id)}
            discardUrl={formUrl(c, 'discard', entry.id)}
          />
        ))}
        {showsLabels && (
          <Card title="The labels so far">
            <Labels labels={review.labels} />
          </Card>
        )}
        <Statement c={c} outline={outline} change={change} />
        <FailToPassCard ids={verdict?.failToPass ?? []} />
        {patchesTab(c, outline)}
      </div>
      {/* With autocomplete, going back would put a tab's old answers into a form that has the newest version. */}
      <form
        id="answers"
        class="card questionnaire"
        method="post"
        action={reviewUrl(c, role, id)}
        data-draft={reviewUrl(c, role, id, 'draft')}
        data-draft-key={[c.var.collection.id, candidate.id, reviewerId, role].join('/')}
        data-blank={Object.keys(answers).length === 0 || undefined}
        autocomplete="off"
        tabindex={-1}
        novalidate
      >
        {barred && (
          <p class="note bad" role="alert">
            {barred}
          </p>
        )}
        {Object.entries(hiddenFields).map(([name, value]) => (
          <input type="hidden" name={name} value={value} />
        ))}
        <Questionnaire answers={answers} problems={queryOf(c, ShowProblems).problems ? problemsIn(answers) : {}} />
        <footer>
          <p id="conflict" class="note bad" role="alert" hidden>
            You have answered this in two places, and both are kept. <a href={formUrl(c)}>Compare them</a>
          </p>
          <p id="log-in" class="note bad" role="alert" hidden>
            <a href={loginLink(reviewUrl(c))} target="_blank">
              Log in
            </a>{' '}
            in another tab, and this form goes on.{' '}
            {c.var.access.needsLogin
              ? 'If your login was removed, ask whoever runs the dashboard for a new password.'
              : 'If the dashboard was restarted, first open the address that "taskmill ui" printed.'}
          </p>
          <button class="main" disabled={barred !== undefined}>
            Submit <kbd>Ctrl+Enter</kbd>
          </button>
          <button formaction={reviewUrl(c, role, id, 'skip')}>Skip</button>
          <output id="saved" class="dim" />
        </footer>
      </form>
    </div>,
  );
}
