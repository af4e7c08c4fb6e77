// A reviewer's unfinished answers. Only a form that has seen a draft's version may replace it, and what any other form
// sends is set aside beside it.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Answers, FIELDS } from '../../core/domain/review/questionnaire.ts';
import { storable } from '../../core/util/text.ts';
import type { Database, Transaction } from './database.ts';
import { changing, isSubmitted, type Assignment } from './reviews.ts';

const SetAside = z.object({ id: z.string(), tab: z.string(), answers: Answers });
export type SetAside = z.infer<typeof SetAside>;

const Draft = z.object({ version: z.string(), answers: Answers, setAside: z.array(SetAside) });
export type Draft = z.infer<typeof Draft>;

/** What a form sends. */
export interface Edit {
  answers: Answers;
  /** Of the draft that the form began from. */
  version: string;
  /** Tells one opening of the form from another. */
  tab: string;
}

export type Saving =
  | { outcome: 'saved'; draft: Draft }
  /** There is a newer draft. An `outdated` edit has nothing that the draft lacks, so it is not set aside. */
  | { outcome: 'set-aside' | 'outdated' }
  /** These very answers are its reviewer's label already. */
  | { outcome: 'submitted' }
  | { outcome: 'closed'; reason: string };

const NO_DRAFT: Draft = { version: '', answers: {}, setAside: [] };

const holdsAll = (whole: Answers, part: Answers) =>
  FIELDS.every((field) => (whole[field] ?? '').includes(part[field] ?? ''));
const isBlank = (answers: Answers) => holdsAll({}, answers);

export async function getDraft(db: Transaction, assignment: Assignment): Promise<Draft> {
  return Draft.parse((await db.draft.findFirst({ where: assignment })) ?? NO_DRAFT);
}

async function write(tx: Transaction, assignment: Assignment, { version, answers, setAside }: Draft): Promise<Draft> {
  // The queue takes a draft with no answers for an assignment that is only reserved.
  const data = { version: version || randomUUID(), answers: isBlank(answers) ? {} : answers, setAside };
  const where = { candidateId_reviewerId_role: assignment };
  return Draft.parse(await tx.draft.upsert({ where, create: { ...assignment, ...data }, update: data }));
}

/** A draft is kept even where others have taken its place. One that arrives after its own label is not. */
async function changingDraft(
  db: Database,
  assignment: Assignment,
  work: (tx: Transaction, draft: Draft) => Promise<Saving>,
  sent?: Answers,
) {
  const saving = await changing(db, assignment, async (tx, review): Promise<Saving> => {
    if (sent && isSubmitted(review, assignment, sent)) return { outcome: 'submitted' };
    const isIn = review.labels.some(
      ({ reviewerId, role }) => reviewerId === assignment.reviewerId && role === assignment.role,
    );
    if (isIn && assignment.role !== 'settle')
      return { outcome: 'closed', reason: 'You have reviewed this task already.' };
    return work(tx, await getDraft(tx, assignment));
  });
  return saving ?? ({ outcome: 'closed', reason: 'This task is no longer in review.' } satisfies Saving);
}

/** A tab that goes on typing has one entry, which is its latest. */
async function putAside(
  tx: Transaction,
  assignment: Assignment,
  draft: Draft,
  { tab, answers }: Edit,
): Promise<Saving> {
  if (holdsAll(draft.answers, answers)) return { outcome: 'outdated' };
  const others = draft.setAside.filter((each) => each.tab !== tab && !holdsAll(answers, each.answers));
  await write(tx, assignment, { ...draft, setAside: [...others, { id: randomUUID(), tab, answers }] });
  return { outcome: 'set-aside' };
}

export function saveEdit(db: Database, assignment: Assignment, given: Edit): Promise<Saving> {
  const edit = storable(given);
  const { answers } = edit;
  async function save(tx: Transaction, draft: Draft): Promise<Saving> {
    const isSame = holdsAll(answers, draft.answers) && holdsAll(draft.answers, answers);
    if (!isSame && !isBlank(draft.answers) && edit.version !== draft.version)
      return putAside(tx, assignment, draft, edit);
    const version = isSame ? draft.version : randomUUID();
    return { outcome: 'saved', draft: await write(tx, assignment, { ...draft, version, answers }) };
  }
  return changingDraft(db, assignment, save, answers);
}

/** For an edit that must not become the draft, whatever its version. */
export function setEditAside(db: Database, assignment: Assignment, edit: Edit): Promise<Saving> {
  return changingDraft(db, assignment, (tx, draft) => putAside(tx, assignment, draft, storable(edit)));
}

/** Answers that were set aside become the draft, and the draft's are set aside. */
export function swapWithDraft(db: Database, assignment: Assignment, id: string): Promise<Saving> {
  return changingDraft(db, assignment, async (tx, draft) => {
    const chosen = draft.setAside.find((each) => each.id === id);
    if (!chosen) return { outcome: 'outdated' };
    const setAside = draft.setAside.filter((each) => each !== chosen);
    if (!isBlank(draft.answers)) setAside.push({ id: randomUUID(), tab: randomUUID(), answers: draft.answers });
    const swapped = { version: randomUUID(), answers: chosen.answers, setAside };
    return { outcome: 'saved', draft: await write(tx, assignment, swapped) };
  });
}

export function discardSetAside(db: Database, assignment: Assignment, id: string): Promise<Saving> {
  return changingDraft(db, assignment, async (tx, draft) => {
    const setAside = draft.setAside.filter((each) => each.id !== id);
    return { outcome: 'saved', draft: await write(tx, assignment, { ...draft, setAside }) };
  });
}
