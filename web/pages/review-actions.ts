// What the review form's buttons do, and how its script saves a draft.
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { ROLES } from '../../core/domain/review/label-state.ts';
import { FIELDS, problemsIn } from '../../core/domain/review/questionnaire.ts';
import { findCandidate } from '../../prisma/store/candidates.ts';
import {
  discardSetAside,
  saveEdit,
  setEditAside,
  swapWithDraft,
  type Draft,
  type Saving,
} from '../../prisma/store/drafts.ts';
import { claimNext } from '../../prisma/store/review-queue.ts';
import { findFormOpener } from '../../prisma/store/reviewers.ts';
import { submitLabel, type Assignment } from '../../prisma/store/reviews.ts';
import type { Env, RequestContext } from '../context.ts';
import type { DraftReply } from '../draft-reply.ts';
import { formOf, queryOf, Text } from '../inputs.ts';
import { withQuery } from '../links.ts';
import { redirectWith } from '../parts/layout.tsx';
import { loginLink } from './login.tsx';
import { InSplit } from './review.tsx';
import { formPage, formUrl, reviewerIdOf, reviewUrl, roleOf } from './review-form.tsx';

/** A browser counts a line break as one character, and sends it as two. */
const Typed = z.string().transform((text) => text.replaceAll('\r\n', '\n'));
const Form = z
  .object({
    ...Object.fromEntries(FIELDS.map((field) => [field, Typed.optional()])),
    formKey: z.uuid('This form does not say who opened it. Go back, and reload it'),
    version: Text.default(''),
    tab: Text.default(''),
    labelsSeen: z.coerce.number(),
    textSeen: z.string().default(''),
    setAsideSeen: z.string().default(''),
  })
  .transform(({ formKey, version, tab, labelsSeen, textSeen, setAsideSeen, ...answers }) => ({
    formKey,
    edit: { answers, version, tab },
    labelsSeen,
    textSeen,
    setAsideSeen,
  }));

async function assignmentOf(c: RequestContext, reviewerId: number): Promise<Assignment> {
  const candidate = await findCandidate(c.var.db, c.var.collection.id, c.req.param('id') ?? '');
  if (!candidate) throw new HTTPException(404, { message: 'There is no such task.' });
  return { candidateId: candidate.id, reviewerId, role: roleOf(c) };
}

async function goToNext(c: RequestContext, done: string, skipped?: number) {
  const scope = { collectionId: c.var.collection.id, ...queryOf(c, InSplit) };
  const next = await claimNext(c.var.db, scope, reviewerIdOf(c), roleOf(c), skipped);
  if (!next) return redirectWith(c, `${done} Nothing more in that queue is for you.`.trim(), reviewUrl(c));
  return done ? redirectWith(c, done, reviewUrl(c, roleOf(c), next)) : c.redirect(reviewUrl(c, roleOf(c), next), 303);
}

const goOnAfterLabel = (c: RequestContext) => goToNext(c, `Your answers for ${c.req.param('id') ?? ''} are in.`);

type PostedForm = Awaited<ReturnType<typeof readForm>>;

/** A form belongs to the reviewer who opened it. `refusal` says why whoever sent it may not use it. */
async function readForm(c: RequestContext) {
  const { db, reviewer } = c.var;
  const { formKey, ...form } = await formOf(c, Form);
  const opener = await findFormOpener(db, formKey);
  if (!opener) throw new HTTPException(400, { message: 'This form is from another dashboard.' });
  const now = reviewer ? `you are now ${reviewer.name}` : 'you are signed out';
  const refusal = `This form was opened by ${opener.name}, and ${now}. Sign in as ${opener.name} to go on with it.`;
  return {
    ...form,
    assignment: await assignmentOf(c, opener.id),
    refusal: opener.id === reviewer?.id ? undefined : refusal,
  };
}

/**
 * Saves the form as a draft before validating it, and then calls `work`. It always answers with a redirect, so that a
 * reload does not post again. `ifOutdated` lets a button work from a stale tab that holds no new answers.
 */
async function withSavedForm(
  c: RequestContext,
  work: (sent: PostedForm, draft: Draft) => Promise<Response>,
  ifOutdated?: (sent: PostedForm) => Promise<Response>,
): Promise<Response> {
  const sent = await readForm(c);
  const { assignment, edit, refusal } = sent;
  if (refusal) {
    await setEditAside(c.var.db, assignment, edit);
    return redirectWith(c, `Nothing was submitted. ${refusal}`, reviewUrl(c));
  }
  const saving = await saveEdit(c.var.db, assignment, edit);
  if (saving.outcome === 'saved') return work(sent, saving.draft);
  if (saving.outcome === 'submitted') return goOnAfterLabel(c);
  if (saving.outcome === 'outdated' && ifOutdated) return ifOutdated(sent);
  return redirectAfter(c, saving);
}

function redirectAfter(c: RequestContext, saving: Saving): Response {
  if (saving.outcome === 'saved') return c.redirect(formUrl(c), 303);
  if (saving.outcome === 'closed') return redirectWith(c, `Not saved. ${saving.reason}`, reviewUrl(c));
  return redirectWith(c, 'Nothing was submitted, as that tab was out of date. This is your newer draft.', formUrl(c));
}

async function submit(c: RequestContext, sent: PostedForm, { answers, version, setAside }: Draft) {
  const { assignment, labelsSeen, textSeen, setAsideSeen } = sent;
  if (Object.keys(problemsIn(answers)).length > 0) {
    const query = { ...queryOf(c, InSplit), problems: 'show' };
    return c.redirect(withQuery(new URL(c.req.url).pathname, query), 303);
  }
  // Submitting deletes the draft and the answers that were set aside, so the reviewer must have seen those first.
  if (setAside.some(({ id }) => !setAsideSeen.includes(id))) {
    return redirectWith(c, 'Other answers of yours have come from elsewhere. Read them, and submit again.', formUrl(c));
  }
  const { refusal } = await submitLabel(c.var.db, assignment, answers, labelsSeen, version, textSeen);
  if (refusal) return redirectWith(c, `Nothing was submitted. ${refusal}`, formUrl(c));
  return goOnAfterLabel(c);
}

async function saveForScript(c: RequestContext): Promise<DraftReply> {
  const { assignment, edit, refusal } = await readForm(c);
  if (refusal) return { outcome: 'other-reviewer', reason: refusal };
  const saving = await saveEdit(c.var.db, assignment, edit);
  return saving.outcome === 'saved' ? { outcome: 'saved', version: saving.draft.version } : saving;
}

export const reviewFormPages = new Hono<Env>()
  .basePath(`/review/:role{(?:${ROLES.join('|')})}`)
  .post('/', (c) => goToNext(c, ''))
  .get('/:id', async (c) => (c.var.reviewer ? await formPage(c) : c.redirect(loginLink(formUrl(c)))))
  .post('/:id', (c) => withSavedForm(c, (sent, draft) => submit(c, sent, draft)))
  .post('/:id/draft', async (c) => {
    const reply = await saveForScript(c);
    return c.json(reply, reply.outcome === 'saved' ? 200 : 409);
  })
  .post('/:id/skip', (c) => {
    const skip = ({ assignment }: PostedForm) => goToNext(c, '', assignment.candidateId);
    return withSavedForm(c, skip, skip);
  })
  .post('/:id/swap/:entry', (c) =>
    withSavedForm(c, async ({ assignment }) =>
      redirectAfter(c, await swapWithDraft(c.var.db, assignment, c.req.param('entry'))),
    ),
  )
  .post('/:id/discard/:entry', (c) =>
    withSavedForm(c, async ({ assignment }) =>
      redirectAfter(c, await discardSetAside(c.var.db, assignment, c.req.param('entry'))),
    ),
  );
