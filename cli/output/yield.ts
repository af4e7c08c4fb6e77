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
  const notes = pulls.flatMap(({ repo, number, outcome, reason, cause, missing }) => {
    const why = missing?.length
      ? `accepted, but without ${abridged(missing, 3)}`
      : [outcome, reason, cause].filter(Boolean).join(', ');
    return why === 'accepted' ? [] : [sanitize(oneLine(`- ${repo}#${number}: ${why}`))];
  });
  return notes.length > 0 ? [...lines, '', ...notes] : lines;
}
