// The statement of a task that has no issue: what its description says is wrong, and what was seen without the fix.
import { statusesOf } from '../../../grading/contract.ts';
import type { Runs } from '../../../grading/verdict.ts';
import { groupBy } from '../../../util/groups.ts';
import { oneLine, unique } from '../../../util/text.ts';
import type { Change } from '../../changes/change.ts';
import { changedLines } from '../../changes/changed-lines.ts';
import { tellingWords } from '../giveaways/index.ts';
import type { Origin } from '../giveaways/links.ts';
import { problemIn } from './description.ts';
import { failuresIn, type Logs } from './failures.ts';
import { withoutLeaks } from './leaks.ts';

const HEADING = '### What happens without the change';
const UNTITLED = 'Some behaviour is wrong or missing';
const MAX_TESTS = 8;
const MAX_ALIKE = 2;
const STUB = /not ?implemented/i;
/** Fewer words can say where to look. It takes more to say what is wanted, where no failure shows that. */
const LEAST_WORDS = { besideFailures: 3, alone: 10 };

/** Whether its statement is finished only once its tests have run. */
export function isComposed({ statementSource }: Pick<Change, 'statementSource'>): boolean {
  return ['description', 'failures', 'writer'].includes(statementSource);
}

/** At harvest, where the statement is still the whole description. */
export function withProblemOnly(change: Change, origin: Origin): Change {
  const kept = withoutLeaks(problemIn(change.statement), change, origin).trimEnd();
  const statement = `${/^.*\w/.test(kept) ? '' : UNTITLED}${kept}\n`;
  return {
    ...change,
    statement,
    originalStatement: statement.trim() === change.statement.trim() ? null : change.statement,
  };
}

export interface Observations {
  /** The failing tests. Where they are hidden, these are their titles alone. */
  tests: string[];
  messages: string[];
}

export function observe(change: Change, failToPass: readonly string[], { base, test }: Runs, logs: Logs): Observations {
  const source = changedLines(change.testPatch.toString()).flatMap(({ added, context }) => [...added, ...context]);
  const atBase = statusesOf(base);
  const inTest = statusesOf(test);
  // Where a file does not load, its old tests fail too, and say nothing of the change.
  const telling = failToPass.filter((id) => inTest.get(id) === 'fail' || !atBase.has(id));
  const messages = failuresIn(logs, source);
  if (!hasHiddenTests(change)) {
    // The statement says already that a body is missing.
    return {
      tests: telling.map((id) => id.replace(/^\. > /, '')),
      messages: messages.filter((text) => !STUB.test(text)),
    };
  }
  const titles = telling.map((id) => id.split(' > ').slice(1).join(' > ')).filter(Boolean);
  // The cases of a table are often told apart only by a number.
  const byShape = groupBy(titles, (title) => title.replace(/\d+/g, ''));
  return { tests: unique([...byShape.values()].flatMap((alike) => alike.slice(0, MAX_ALIKE))), messages };
}

function hasHiddenTests({ testPatch }: Change): boolean {
  return testPatch.length > 0;
}

/** A statement without its observations. */
export function problemOf(statement: string): string {
  return statement.split(`\n${HEADING}\n`)[0] ?? '';
}

/** A statement that has them already stays as it is. */
export function withObservations(change: Change, origin: Origin, { tests, messages }: Observations): string {
  const { statement: problem } = change;
  if (problem.includes(HEADING)) return problem;
  const more = tests.length > MAX_TESTS ? [`- and ${tests.length - MAX_TESTS} more`] : [];
  const list = [...tests.slice(0, MAX_TESTS).map((title) => `- ${oneLine(title, 200)}`), ...more].join('\n');
  const isFair = (text: string) => withoutLeaks(text, change, origin) === text;
  const blocks = messages.map(fenced).filter((block) => isFair(`\nActual output:\n\n${block}\n`));
  const parts = [
    ...(list
      ? [hasHiddenTests(change) ? 'These checks, which are not in the repository, fail:' : 'These tests fail:', list]
      : []),
    ...(blocks.length > 0 ? ['The failures read:', ...blocks] : []),
  ];
  return parts.length > 0 ? `${problem}\n${[HEADING, ...parts].join('\n\n')}\n` : problem;
}

/** A log is a stranger's text, and must not close its own fence. */
function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** Why a solver could not act on a statement that says this of the problem, if so. */
export function whyTooThin(change: Change, problem: string, { tests, messages }: Observations): string | undefined {
  if (!hasHiddenTests(change)) return undefined;
  const said = tellingWords(problem.replace(UNTITLED, ''));
  const titled = tellingWords(
    unique(tests.join(' ').match(/[A-Z]?[a-z]+/g) ?? [])
      .filter((word) => !/^(?:test|should)$/i.test(word))
      .join(' '),
  );
  if (said + titled >= (messages.length > 0 ? LEAST_WORDS.besideFailures : LEAST_WORDS.alone)) return undefined;
  return messages.length > 0
    ? 'neither its description nor the titles of its tests say what is wanted'
    : 'its description says little, and its tests fail with no message';
}
