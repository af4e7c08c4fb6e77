// Runs in the browser, after the test framework and before the project's files. Events ride on Karma's results.
import type { Event } from '../../../core/grading/events.ts';
import { intercept } from './intercept.ts';
import { fileFinder } from './karma-files.ts';
import type { ClientSettings } from './karma-protocol.ts';
import { FILLER, statusAfterLoadError } from './load-errors.ts';
import { Progress } from './progress.ts';

interface Result {
  suite?: string[];
  description: string;
  success: boolean;
  skipped?: boolean;
}

declare const window: Record<string, unknown> & {
  __karma__: { config: { taskmill: ClientSettings }; result(result: object): void };
  jasmine?: { getEnv(): { xit(title: string, body: () => void): unknown } };
  addEventListener(
    type: 'error',
    listener: (event: { error: unknown; filename: string; message: string }) => void,
  ): void;
};

const SUITES = ['describe', 'context', 'suite', 'fdescribe', 'ddescribe', 'xdescribe', 'xcontext'];
const TESTS = ['it', 'specify', 'test', 'fit', 'iit', 'xit', 'xspecify'];
/** What Mocha and QUnit report as a test, for an error outside all tests. */
const STAND_IN = /^("(before|after) (all|each)" hook|global failure$|Uncaught error outside test suite$)/;

const karma = window.__karma__;
const settings = karma.config.taskmill;
const sendResult = karma.result.bind(karma);
const fileIn = fileFinder(settings);
const events: Event[] = [];
const progress = new Progress((event) => events.push(event));
/** The files of the tests that have no result yet, by their titles and in order. */
const awaited = new Map<string, string[]>();
const suites: string[] = [];
const loadErrors: string[] = [];
let suiteFile: string | undefined;
let hasBegun = false;

const isDropped = (file: string) => settings.dropped.includes(file);

function send(result: object = { suite: [], description: '', success: true, skipped: true, log: [] }): void {
  sendResult({ ...result, taskmill: events.splice(0) });
}

function blame(file: string, status: 'failed' | 'unloaded', error: unknown): void {
  console.error(`${file} failed while loading:\n${String((Object(error) as Error).stack ?? error)}`);
  if (isDropped(file)) return;
  progress.expect(file);
  events.push({ type: 'problem', file, status });
}

function declareSuite(args: unknown[], file: string, declare: () => unknown): unknown {
  intercept(args, String(args.length - 1), (_suite, _none, runBody) => {
    const outer = suiteFile;
    suiteFile = file;
    suites.push(String(args[0]));
    try {
      return runBody();
    } catch (error) {
      blame(file, 'failed', error);
      return window.jasmine?.getEnv().xit(FILLER, () => undefined);
    } finally {
      suites.pop();
      suiteFile = outer;
    }
  });
  return declare();
}

function declareTest(args: unknown[], file: string, declare: () => unknown): unknown {
  const key = JSON.stringify([...suites, String(args[0])]);
  awaited.set(key, [...(awaited.get(key) ?? []), file]);
  return declare();
}

function follow(owner: unknown, names: string[], onDeclare: typeof declareTest): void {
  for (const name of names) {
    const original = (owner as Record<string, unknown> | undefined)?.[name];
    if (typeof original !== 'function') continue;
    follow(original, ['only', 'skip', 'todo'], onDeclare);
    intercept(owner as object, name, (_, args, declare) => {
      const file = suiteFile ?? fileIn(String(new Error().stack)) ?? settings.fallback;
      // The file is still loaded, as in a whole run, since it may set up globals.
      if (isDropped(file)) return undefined;
      progress.expect(file);
      return onDeclare(args, file, declare);
    });
  }
}

function fileOf({ suite = [], description }: Result): string | undefined {
  const take = (titles: string[]) => awaited.get(JSON.stringify(titles))?.shift();
  if (!STAND_IN.test(description)) {
    // QUnit's modules are not followed, and it adds spaces to a repeated name.
    return take([...suite, description]) ?? take([description]) ?? take([description.trimEnd()]) ?? settings.fallback;
  }
  // A hook fails before the next test of its suite, or else after the last.
  const prefix = JSON.stringify(suite).slice(0, -1);
  const next = [...awaited].find(([key, files]) => key.startsWith(prefix) && files.length > 0);
  return (description.startsWith('"before') ? next?.[1][0] : undefined) ?? progress.current;
}

// A bundle's frames lie between a declaration and its file.
Error.stackTraceLimit = 100;
follow(window, SUITES, declareSuite);
follow(window, TESTS, declareTest);
follow(window.QUnit, ['test', 'asyncTest', 'only', 'skip', 'todo'], declareTest);

window.addEventListener('error', ({ error, filename, message }) => {
  if (hasBegun) return;
  loadErrors.push(message.replace(/^Uncaught /, ''));
  const file = fileIn(`${String((Object(error) as Error).stack)}\n at ${filename}`);
  blame(file ?? settings.fallback, statusAfterLoadError(error), error ?? message);
});
// Karma would end the run at the first error outside a test. It still does when the page is left.
intercept(karma, 'error', (_, args, abort) => {
  const text = String(args[0]);
  if (/full page reload|include some adapter/.test(text)) return abort();
  console.error(text);
  if (hasBegun && !loadErrors.some((message) => text.includes(message))) progress.fail();
  return false;
});
// Every adapter gives the number of tests as it begins.
intercept(karma, 'info', (_, args, proceed) => {
  hasBegun ||= 'total' in Object(args[0]);
  return proceed();
});
intercept(karma, 'result', (_, args) => {
  const result = args[0] as Result;
  if (result.description === FILLER) return;
  const file = fileOf(result);
  hasBegun = true;
  progress.enter(file);
  if (STAND_IN.test(result.description)) progress.fail();
  else if (file) {
    const titles = [...(result.suite ?? []).filter(Boolean), result.description].map(String);
    events.push({ type: 'test', file, titles, status: result.skipped ? 'skip' : result.success ? 'pass' : 'fail' });
  }
  send(result);
});
intercept(karma, 'complete', (_, _args, complete) => {
  progress.end();
  send();
  return complete();
});
