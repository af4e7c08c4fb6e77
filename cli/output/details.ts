import { describeOrigin } from '../../core/domain/origins.ts';
import { interfaceOf } from '../../core/domain/tasks/interface/section.ts';
import { FLAGS, STATES } from '../../core/domain/vocabulary.ts';
import { flagsOfGuards, guardsOf } from '../../core/grading/guards.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import { duration, oneLine, plural } from '../../core/util/text.ts';
import type { RejectionEvidence } from '../../operations/rejection-evidence.ts';
import type { SuggestedConfig } from '../../operations/suggested-config.ts';
import type { Build, Run } from '../../prisma/store/attempts.ts';
import type { CandidateDetails, Decision, RepositoryDetails } from '../../prisma/store/details.ts';
import type { Review } from '../../prisma/store/reviews.ts';
import { strengthLines } from './strength.ts';
import { outcomeStyle, paint, sanitize, table } from './terminal.ts';

const STATEMENT_LINES = 12;

const indented = (text: string) =>
  sanitize(text)
    .split('\n')
    .map((line) => `  ${line}`.trimEnd());

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', paint('bold', title), ...lines] : [];
}

function outcomeOf(outcome: string, ...why: (string | null)[]): string {
  const reasons = why.filter(Boolean).join(', ');
  return paint(outcomeStyle(outcome), reasons ? `${outcome}: ${reasons}` : outcome);
}

function decisionLines(decisions: Decision[]): string[] {
  return decisions.flatMap(({ stage, attempt, outcome, reason, evidence, createdAt }) => {
    const when = `${createdAt.toISOString().slice(0, 19).replace('T', ' ')} UTC${attempt > 1 ? `, attempt ${attempt}` : ''}`;
    return [
      `  ${stage}: ${outcomeOf(outcome, reason)}  ${paint('dim', when)}`,
      ...evidence.map((line) => `      ${sanitize(oneLine(line, 1000))}`),
    ];
  });
}

export function headingOf({ rung, origin, cause }: Build): string {
  return oneLine(`recipe ${rung} (${origin}): ${cause ?? 'works'}`);
}

export function drawRepository({ repo, outcome, reason, decisions }: RepositoryDetails): string[] {
  return [`${paint('bold', repo)}  ${outcomeOf(outcome, reason)}`, ...section('Decisions', decisionLines(decisions))];
}

export function drawCandidate(
  details: CandidateDetails,
  { tests, log }: RejectionEvidence,
  suggestion: SuggestedConfig | undefined,
): string[] {
  const { candidate, change, environment, verdict, decisions, builds, runs, review, strength, live } = details;
  const { publicId, origin, pull, stage, outcome, reason, cause } = candidate;
  const facts = [pull.url, pull.author && `by ${pull.author}`, describeOrigin(origin, pull)];
  const statement = change?.statement.trim().split(/\r?\n/) ?? [];
  const flags = [...(change?.flags ?? []), ...(environment?.flags ?? []), ...flagsOfGuards(guardsOf(verdict))];
  const names = change && verdict && interfaceOf({ change, newNames: verdict.newNames });
  return [
    `${paint('bold', publicId)}  ${outcomeOf(outcome, reason, cause)}${outcome === 'accepted' ? '' : ` (at ${stage})`}`,
    ...indented([oneLine(pull.title), facts.filter(Boolean).join(', ')].join('\n')),
    ...section(`Statement (from the ${change?.statementSource.replace('-', ' ') ?? ''})`, [
      ...statement.slice(0, STATEMENT_LINES).flatMap(indented),
      ...(statement.length > STATEMENT_LINES ? [paint('dim', '  … --json has the rest')] : []),
    ]),
    ...section(
      'Before the fix was taken out',
      change?.originalStatement ? indented(change.originalStatement.trim()) : [],
    ),
    ...section('Before it was edited', change?.uneditedStatement ? indented(change.uneditedStatement.trim()) : []),
    ...section('Names that the tests need', names ? indented(names) : []),
    ...section(
      'Flags',
      flags.map((flag) => `  ${flag}: ${FLAGS[flag]}`),
    ),
    ...section('Decisions', decisionLines(decisions)),
    ...section('Review', review ? reviewLines(review) : []),
    ...section('Recipes', table(builds.map(buildRow))),
    ...section('Runs', table(runs.map(runRow))),
    ...section(
      'In progress',
      live ? indented(`${live.title}, for ${duration(live.seconds * 1000)}; --follow prints its log`) : [],
    ),
    ...section('Fail-to-pass', testLines(verdict?.failToPass)),
    ...section('Test strength', strength ? strengthLines(strength) : []),
    ...section('Flaky', testLines(reason === 'flaky' ? [] : verdict?.flaky)),
    ...(tests ? section(tests.title, historyLines(tests)) : []),
    ...(log ? section(log.title, indented(log.excerpt)) : []),
    ...section('What to try', suggestion ? suggestionLines(suggestion) : []),
  ];
}

/** They are not indented, and all but the settings are comments, so they can be pasted as they are. */
function suggestionLines({ advice, yaml, command }: SuggestedConfig): string[] {
  const comments = [advice, `Save this as override.yml, and run: ${command}`].map((line) => `# ${oneLine(line)}`);
  return sanitize([...comments, yaml.trimEnd()].join('\n')).split('\n');
}

function reviewLines({ outcome, reason, pastLabels }: Review): string[] {
  const past = `  set aside, as the statement or patches have changed since: ${plural(pastLabels.length, 'label')}`;
  return [`  ${outcomeOf(outcome, reason)}`, ...(pastLabels.length > 0 ? [past] : [])];
}

function testLines(ids: readonly string[] = []): string[] {
  return [...ids.slice(0, 20).flatMap(indented), ...(ids.length > 20 ? [`  and ${ids.length - 20} more`] : [])];
}

function historyLines({ histories, count }: NonNullable<RejectionEvidence['tests']>): string[] {
  const lines = histories.flatMap((history) => {
    const states = STATES.flatMap((state) =>
      history[state].length > 0 ? `${state}: ${history[state].join(', ')}` : [],
    );
    return [...indented(history.id), paint('dim', `      ${states.join('; ')}`)];
  });
  return [...lines, ...(count > histories.length ? [`  and ${count - histories.length} more`] : [])];
}

function buildRow({ attempt, rung, origin, recipe, cause, durationMs }: Build): string[] {
  const toolchain = `${recipe.toolchain.name} ${recipe.toolchain.version}`;
  const result = cause ? outcomeOf('rejected', cause) : paint('green', 'works');
  return [`  attempt ${attempt}, recipe ${rung}`, origin, toolchain, duration(durationMs), result];
}

function runRow({ attempt, revision, state, repeat, guards, scope, result, durationMs }: Run): string[] {
  return [
    `  attempt ${attempt}${revision > 0 ? `, revision ${revision}` : ''}`,
    `${state} ${repeat}${guards ? ', guarded' : ''}`,
    scope.level,
    duration(durationMs),
    summaryOf(result),
  ];
}
