// The funnel as CSV and Markdown.
import { stringify } from 'csv-stringify/sync';
import { spendingLine } from '../../models/spending.ts';
import { markdownTable, markdownText } from '../../util/markdown.ts';
import { plural } from '../../util/text.ts';
import { CAUSES, MEANINGS, type Cause } from '../vocabulary.ts';
import { acceptedIn, endingsOf, type FunnelReport, type FunnelStage } from './funnel.ts';

export function funnelCsv({ collection, stages, by, groups = [{ name: '', stages }] }: FunnelReport): string {
  const records = groups.flatMap((group) =>
    group.stages.flatMap((stage) =>
      endingsOf(stage).map((ending) => ({ collection, group: group.name, ...stage, ...ending })),
    ),
  );
  const group = by ? [{ key: 'group', header: by }] : [];
  const columns = ['collection', ...group, 'stage', 'unit', 'entered', 'outcome', 'reason', 'count'];
  return stringify(records, { header: true, columns, escape_formulas: true });
}

export function stagesTable(stages: readonly FunnelStage[]): string {
  const reasons = (counts: Record<string, number>) =>
    Object.entries(counts)
      .map(([reason, count]) => `${count} ${reason}`)
      .join(', ') || 0;
  const rows = stages.map(({ stage, unit, entered, passed, pending, rejected, errored }) => [
    ...[stage, unit, entered, passed, pending],
    ...[reasons(rejected), reasons(errored)],
  ]);
  return markdownTable(['Stage', 'Unit', 'Entered', 'Passed', 'Pending', 'Rejected', 'Errored'], rows);
}

export function partlyListedLine(count: number): string {
  return `Older pull requests of ${plural(count, 'repository', 'repositories')} are not listed yet.`;
}

export function funnelMarkdown(report: FunnelReport): string {
  const { collection, stages, buildFailures, partlyListed, models, origins, groups = origins ?? [] } = report;
  const titled = (level: string, name: string, own: FunnelStage[]) => [
    `${level} ${markdownText(name)}`,
    `${plural(acceptedIn(own), 'task')} accepted.`,
    stagesTable(own),
  ];
  const reasons = stages.flatMap((stage) =>
    endingsOf(stage).flatMap(({ reason, count }) =>
      reason ? [[stage.stage, reason, count, MEANINGS[reason] ?? '']] : [],
    ),
  );
  const failures = buildFailures.map(({ cause, count, repos }) => [
    ...[cause, count, CAUSES[cause as Cause]],
    repos.map((each) => `${each.repo} (${each.count})`).join(', '),
  ]);
  const blocks = [
    ...titled('#', collection, stages),
    ...(partlyListed ? [partlyListedLine(partlyListed)] : []),
    ...(models ? [spendingLine(models)] : []),
    ...['## Reasons', markdownTable(['Stage', 'Reason', 'Count', 'Meaning'], reasons)],
    ...['## Failed builds', markdownTable(['Cause', 'Count', 'Meaning', 'Repositories'], failures)],
    ...groups.flatMap((group) => titled('##', group.name, group.stages)),
  ];
  return `${blocks.join('\n\n')}\n`;
}
