import { ALL_TASKS, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import type { FunnelStageName } from '../../core/domain/stages.ts';
import {
  AUDIT_REJECTIONS,
  REVIEW_REJECTIONS,
  UNSETTLED,
  type Cause,
  type Outcome,
} from '../../core/domain/vocabulary.ts';
import type { Prisma } from '../generated/client.ts';

/** An item must match every selector that is given, and any one of a selector's values. */
export interface Selectors {
  stage?: FunnelStageName[];
  outcome?: Outcome[];
  reason?: string[];
  cause?: Cause[];
  origin?: string[];
  repo?: string[];
  /** Of the repository, in lower case. */
  language?: string[];
  id?: string[];
  /** The step that its review waits for. */
  step?: string[];
  split?: string;
  /** Words that must each be in its id, repository or title, or be its number. */
  search?: string;
}

/** The value that selects items with no language, or with no reason. */
export const UNKNOWN_LANGUAGE = 'unknown';
export const NO_REASON = 'none';

const anyOf = (values: string[] | undefined) => values && { in: values };
const anyName = (values: string[] | undefined) => values && { in: values, mode: 'insensitive' as const };
/** Prisma hands the text to LIKE as it is. */
const literal = (text: string) => text.replace(/[\\%_]/g, '\\$&');
const having = (text: string) => ({ contains: literal(text), mode: 'insensitive' as const });

const NUMBER = /^#?(\d{1,9})$/;
/** `owner/name#7`, or a pull request's address. */
const REFERENCE = /^(?:https?:\/\/[^/]+\/)?([^/#]+(?:\/[^/#]+)?)(?:#|\/pull\/)(\d{1,9})(?:[/?#].*)?$/;

function matching(word: string): Prisma.CandidateWhereInput {
  const inTitle = { pull: { path: ['title'], string_contains: literal(word), mode: 'insensitive' as const } };
  const [, number] = NUMBER.exec(word) ?? [];
  // As a part of an id, 7 would find 17 and 170 too.
  if (number) return word.startsWith('#') ? { number: Number(number) } : { OR: [{ number: Number(number) }, inTitle] };
  const [, repo, referred] = REFERENCE.exec(word) ?? [];
  const byReference = repo ? [{ repository: { name: having(repo) }, number: Number(referred) }] : [];
  return { OR: [{ publicId: having(word) }, { repository: { name: having(word) } }, inTitle, ...byReference] };
}

function byOutcome({ outcome, reason }: Selectors) {
  const reasons = reason && [{ reason: anyOf(reason) }, ...(reason.includes(NO_REASON) ? [{ reason: null }] : [])];
  return { outcome: anyOf(outcome), OR: reasons };
}

function named({ repo, language }: Selectors): Prisma.RepositoryWhereInput {
  const unknown = language?.includes(UNKNOWN_LANGUAGE) ? [{ language: null }] : [];
  return { name: anyName(repo), OR: language && [{ language: anyOf(language) }, ...unknown] };
}

function splitWhere(split = ALL_TASKS): Prisma.CandidateWhereInput {
  if (split === ALL_TASKS) return {};
  const isUnsplit = { candidates: { none: { splitId: { not: null } } } };
  return split === UNSPLIT_TASKS ? { repository: isUnsplit } : { split: { name: split } };
}

const REVIEW_REASONS = { ...REVIEW_REJECTIONS, ...AUDIT_REJECTIONS, ...UNSETTLED };

export function asksOfReview({ stage, reason = [] }: Selectors): boolean {
  return stage ? stage.includes('review') : reason.some((each) => each in REVIEW_REASONS);
}

/** Where review is asked about, by its stage or a reason of its own, the outcome and reason are the review's. */
export function candidatesWhere(collectionId: string, selectors: Selectors): Prisma.CandidateWhereInput {
  const { stage, repo, language, step, search } = selectors;
  const inPipeline = stage?.join() === 'review' ? [] : [{ stage: anyOf(stage), ...byOutcome(selectors) }];
  const inReview = asksOfReview(selectors) ? [{ outcome: 'accepted', review: { is: byOutcome(selectors) } }] : [];
  return {
    collectionId,
    cause: anyOf(selectors.cause),
    origin: anyOf(selectors.origin),
    publicId: anyName(selectors.id),
    repository: (repo ?? language) && named(selectors),
    review: step && { step: anyOf(step) },
    AND: [
      ...(inReview.length > 0 ? [{ OR: [...inPipeline, ...inReview] }] : inPipeline),
      ...(search?.match(/\S+/g) ?? []).map(matching),
      splitWhere(selectors.split),
    ],
  };
}

export function repositoriesWhere(collectionId: string, selectors: Selectors): Prisma.RepositoryWhereInput {
  const { stage = ['screen'], cause, origin, id, search } = selectors;
  if (!stage.includes('screen') || cause || origin || id) return { id: { in: [] } };
  return { collectionId, AND: [byOutcome(selectors), named(selectors), search ? { name: having(search) } : {}] };
}
