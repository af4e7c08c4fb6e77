import { abridged, oneLine } from '../../core/util/text.ts';
import type { MeasuredPull, Yield } from '../../datasets/readers/yield.ts';
import { sanitize, table } from './terminal.ts';

/** A Markdown table, and under it each pull request that was not accepted or lacks a published test. */
export function drawYield(yields: readonly Yield[], pulls: readonly MeasuredPull[]): string[] {
  const rows = yields.map(({ language, repos, listed, accepted, published, agreeing }, i) => [
    sanitize(oneLine(language, 40)),
    i === yields.length - 1 ? '' : abridged(repos, 3),
    `${accepted} of ${listed}`,
    published > 0 ? `${agreeing} of ${published}` : '',
  ]);
  const titles = ['Language', 'Repositories', 'Accepted', 'Include the published tests'];
  const lines = table(
    [titles, titles.map(() => '---'), ...rows].map((row) => [...row.map((cell) => `| ${cell}`), '|']),
  );
  const notes = pulls.flatMap((pull) => {
    const note = noteOn(pull);
    return note ? [sanitize(oneLine(`- ${pull.repo}#${pull.number}: ${note}`))] : [];
  });
  return notes.length > 0 ? [...lines, '', ...notes] : lines;
}

function noteOn({ outcome, reason, cause, missing, tests, publishedTests }: MeasuredPull): string | undefined {
  if (outcome !== 'accepted') return [outcome, reason, cause].filter(Boolean).join(', ');
  if (missing?.length) return `accepted, but without ${abridged(missing, 3)}`;
  const published = publishedTests?.passToPass ?? 0;
  if (tests?.passToPass !== 0 || published === 0) return undefined;
  return `accepted with ${tests.failToPass} fail-to-pass and no pass-to-pass test, where ${published} pass-to-pass are published`;
}
