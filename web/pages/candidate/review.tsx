import { isBlind, ROLES, whyBarred } from '../../../core/domain/review/label-state.ts';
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
  const roles = ROLES.filter((role) => !whyBarred(role, reviewer?.id, review));
  const blind = isBlind(reviewer?.id, review);
  const isShown = ({ reviewerId }: { reviewerId: number }) => !blind || reviewerId === reviewer?.id;
  const shown = labels.filter(isShown);
  const past = review.pastLabels.filter(isShown);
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
  const title = blind ? 'In review' : <Badge kind={outcome}>{reason ? `${outcome}: ${reason}` : outcome}</Badge>;
  return (
    <Card title={title} tools={tools}>
      <p>
        {!blind &&
          scores &&
          (reason ? `Dropped, as ${MEANINGS[reason] ?? ''}. ` : `Kept, and ${difficultyOf(scores) ?? ''}. `)}
        {AWAITS[step]}
      </p>
      {shown.length > 0 && <Labels labels={shown} />}
      {shown.length < labels.length && (
        <Empty title="Other reviewers' answers are hidden while you could label or check this task." />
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
