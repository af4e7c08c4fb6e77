import {
  acceptedIn,
  countsOf,
  endingsOf,
  UNIT_PLURALS,
  type BuildFailure,
  type FunnelGroup,
  type FunnelReport,
  type FunnelStage,
} from '../../core/domain/collections/funnel.ts';
import { partlyListedLine } from '../../core/domain/collections/funnel-reports.ts';
import { CAUSES, MEANINGS, type Cause } from '../../core/domain/vocabulary.ts';
import { money, spendingLine, type Spending } from '../../core/models/spending.ts';
import { plural } from '../../core/util/text.ts';
import { outcomeStyle, paint, print, printJson, sanitize, table } from './terminal.ts';

const BAR_WIDTH = 30;
const MARKS = { passed: '█', rejected: '░', errored: '▒', pending: '·' };

/** A part that is not empty always gets a mark, so that one error among thousands shows. */
function bar(stage: FunnelStage, scale: number, stream: NodeJS.WriteStream): string {
  const parts = Object.entries(countsOf(stage)).map(([outcome, count]) => {
    const marks = MARKS[outcome as keyof typeof MARKS].repeat(
      count && Math.max(1, Math.round((count / scale) * BAR_WIDTH)),
    );
    return paint(outcomeStyle(outcome), marks, stream);
  });
  return parts.join('');
}

/** Repositories have a scale of their own; every later stage is drawn against the pull requests that entered. */
export function drawFunnel(stages: readonly FunnelStage[]): string[] {
  const pulls = stages.find(({ stage }) => stage === 'harvest')?.entered ?? 0;
  const heads = table(
    stages.map((stage) => [
      paint('bold', stage.stage),
      bar(stage, stage.unit === 'repository' ? stage.entered : pulls, process.stdout),
      `${stage.passed.toLocaleString('en-US')} of ${plural(stage.entered, stage.unit, UNIT_PLURALS[stage.unit])} passed`,
    ]),
  );
  const rows = stages.map(reasonRows);
  const reasons = table(rows.flat());
  return stages.flatMap((_, i) => [heads[i] ?? '', ...reasons.splice(0, rows[i]?.length)]);
}

function reasonRows(stage: FunnelStage): string[][] {
  const others = endingsOf(stage).filter(({ outcome }) => outcome !== 'passed');
  return others.map(({ outcome, reason, count }) => [
    count.toLocaleString('en-US').padStart(9),
    paint(outcomeStyle(outcome), outcome),
    reason,
    paint('dim', MEANINGS[reason] ?? ''),
  ]);
}

export function drawPartlyListed(count: number | undefined): string[] {
  return count ? ['', paint('dim', partlyListedLine(count))] : [];
}

function drawOrigins(origins: readonly FunnelGroup[] = []): string[] {
  const rows = origins.map(({ name, stages: [, harvest], stages }) => [
    `  ${name}`,
    `${(harvest?.entered ?? 0).toLocaleString('en-US')} listed`,
    `${(harvest?.passed ?? 0).toLocaleString('en-US')} harvested`,
    `${plural(acceptedIn(stages), 'task')} accepted`,
  ]);
  return rows.length > 0 ? ['', paint('bold', 'By origin'), ...table(rows)] : [];
}

const REPOS_SHOWN = 5;

export function drawBuildFailures(collection: string, failures: readonly BuildFailure[]): string[] {
  if (failures.length === 0) return [];
  const number = (count: number) => count.toLocaleString('en-US').padStart(9);
  const rows = failures.flatMap(({ cause, count, repos }) => {
    const others = repos.slice(REPOS_SHOWN);
    const rest = others.reduce((all, each) => all + each.count, 0);
    return [
      [number(count), paint('yellow', cause), paint('dim', CAUSES[cause as Cause])],
      ...repos.slice(0, REPOS_SHOWN).map((each) => ['', `${number(each.count)}  ${each.repo}`, '']),
      ...(rest > 0
        ? [['', `${number(rest)}  in ${plural(others.length, 'other repository', 'other repositories')}`, '']]
        : []),
    ];
  });
  const hint = `List them with "taskmill list ${collection} --cause CAUSE", and see what was tried with "taskmill show".`;
  return ['', paint('bold', 'Failed builds'), ...table(rows), paint('dim', hint)];
}

export function drawSpending(spending: Spending | undefined): string[] {
  if (!spending) return [];
  const rows = spending.roles.map(({ role, model, calls, inputTokens, outputTokens, cost }) => [
    `  ${role}`,
    sanitize(model),
    plural(calls, 'call'),
    plural(inputTokens + outputTokens, 'token'),
    cost === null ? '' : money(cost),
  ]);
  return ['', paint('bold', 'Models'), ...table(rows), spendingLine(spending)];
}

/** Each stage's bar fills as its work is done. */
export function drawProgress(stages: readonly FunnelStage[]): string[] {
  return table(
    stages.map((stage) => [
      stage.stage,
      bar(stage, stage.entered, process.stderr),
      Object.entries(countsOf(stage))
        .flatMap(([outcome, count]) => (count > 0 ? [`${count.toLocaleString('en-US')} ${outcome}`] : []))
        .join(', '),
    ]),
  );
}

export function printFunnel(report: FunnelReport, json: boolean): Promise<void> {
  const { collection, stages, buildFailures, partlyListed, models, groups, origins } = report;
  if (json) return printJson(report);
  if (groups) return print(groups.flatMap((group) => [...titled(group.name, group.stages), '']));
  return print([
    ...titled(collection, stages),
    ...drawPartlyListed(partlyListed),
    ...drawOrigins(origins),
    ...drawBuildFailures(collection, buildFailures),
    ...drawSpending(models),
  ]);
}

function titled(title: string, stages: FunnelStage[]): string[] {
  return [
    `${paint('bold', sanitize(title))}: ${plural(acceptedIn(stages), 'task')} accepted`,
    '',
    ...drawFunnel(stages),
  ];
}
