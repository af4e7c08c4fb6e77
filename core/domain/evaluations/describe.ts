import { abridged } from '../../util/text.ts';
import { scoreTrajectory, type TrajectoryScore } from '../evolution/scores.ts';
import type { Attempt } from './evaluation.ts';

/** One line on why an attempt has its outcome. */
export function whatDecided({ grade, reason, trajectory }: Attempt, gamma = 1): string {
  if (reason) return reason;
  if (trajectory) return describeTrajectory(scoreTrajectory(trajectory, gamma));
  if (!grade) return '';
  if (grade.outcome === 'not-applied') return 'git could not apply the patch';
  const [tampering] = grade.tampering;
  if (tampering) return `tampering: ${tampering.file}: ${tampering.evidence}`;
  const lists = Object.entries({ 'fail-to-pass': grade.failToPass, 'pass-to-pass': grade.passToPass });
  const counts = lists.map(([name, { passed, failed }]) => `${name} ${passed}/${passed + failed.length}`).join(', ');
  const notes = Object.entries({ flaky: grade.flaky, undone: grade.undone }).flatMap(([name, ids]) =>
    ids.length > 0 ? `${name}: ${abridged(ids, 2)}` : [],
  );
  if (grade.outcome === 'resolved') return [counts, ...notes].join('; ');
  const troubles = [grade.buildFailed && 'the build failed', grade.ending !== 'completed' && grade.ending];
  const failed = abridged(
    lists.flatMap(([, list]) => list.failed),
    2,
  );
  return [counts, ...troubles, failed, ...notes].filter(Boolean).join('; ');
}

function describeTrajectory({ evoScore, rounds, regressionsByCount, regressionsByTest }: TrajectoryScore): string {
  const changes = rounds.map(({ normalisedChange }) => normalisedChange.toFixed(2)).join(' ');
  return `EvoScore ${evoScore.toFixed(3)}; regressions ${regressionsByCount} by count, ${regressionsByTest} by test; rounds ${changes}`;
}
