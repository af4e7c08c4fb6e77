import { ROLES, whyBarred } from '../../../core/domain/review/label-state.ts';
import { difficultyOf } from '../../../core/domain/review/questionnaire.ts';
import { MEANINGS } from '../../../core/domain/vocabulary.ts';
import type { CandidateOutline } from '../../../prisma/store/details.ts';
import type { RequestContext } from '../../context.ts';
import { pathTo } from '../../links.ts';
import { Badge, Card, Empty } from '../../parts/basics.tsx';
import { Labels } from '../../parts/labels.tsx';

const AWAITS = {
  label: 'It awaits its two labels.',
  settle: 'It awaits a settlement.',
  check: 'It awaits a quality check.',
  done: '',
};

export function reviewTab(c: RequestContext, { candidate, review }: CandidateOutline) {
  if (!review) return null;
  const { collection, reviewer } = c.var;
  const { step, outcome, reason, scores, labels } = review;
  const reviewerId = reviewer?.id ?? 0;
  const roles = ROLES.filter((role) => !whyBarred(role, reviewerId, step, labels));
  // Labels are given blind, so only a reviewer who may settle, and has none left to give, sees those of others.
  const shown = roles.includes('settle') ? labels : labels.filter((label) => label.reviewerId === reviewerId);
  const past = review.pastLabels.filter((label) => roles.includes('settle') || label.reviewerId === reviewerId);
  const verbs = {
    label: 'Label it',
    check: 'Check it',
    settle: step === 'settle' ? 'Settle it' : 'Correct the outcome',
  };
  const tools = roles.map((role) => (
    <a class="button" href={pathTo(collection.name, 'review', role, candidate.publicId)}>
      {verbs[role]}
    </a>
  ));
  return (
    <Card title={<Badge kind={outcome}>{reason ? `${outcome}: ${reason}` : outcome}</Badge>} tools={tools}>
      <p>
        {scores && (reason ? `Dropped, as ${MEANINGS[reason] ?? ''}. ` : `Kept, and ${difficultyOf(scores) ?? ''}. `)}
        {AWAITS[step]}
      </p>
      {shown.length > 0 && <Labels labels={shown} />}
      {shown.length < labels.length && (
        <Empty title="Other reviewers' answers are hidden until all have given their own." />
      )}
      {past.length > 0 && (
        <>
          <p>These labels are of an earlier statement or patches, and no longer count.</p>
          <Labels labels={past} />
        </>
      )}
    </Card>
  );
}
