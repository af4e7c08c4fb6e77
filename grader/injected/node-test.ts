// Both preloaded into the process of one test file, and its reporter.
import { Transform } from 'node:stream';
import { isMainThread } from 'node:worker_threads';
import { claimReport, emit, settings, statusAfterLoadError } from './events.ts';

interface TestEvent {
  type: string;
  data: {
    name: string;
    nesting: number;
    skip?: unknown;
    todo?: unknown;
    details?: { type?: string; error?: { failureType?: string } };
  };
}

/** Node waits for whatever the tests left open. With every test reported, this much silence is taken as the end. */
const IDLE_MS = 5000;

const file = settings?.file ?? '';
const titles: string[] = [];
const timers = { set: setTimeout, clear: clearTimeout };
let idleTimer: NodeJS.Timeout | undefined;
let begunAny = false;
let failedAny = false;
let pending = 0;

function finish(): void {
  emit({ type: 'finish', file });
  emit({ type: 'end' });
}

function reportResult(data: TestEvent['data'], passed: boolean): void {
  const isSuite = data.details?.type === 'suite';
  const failure = data.details?.error?.failureType;
  const isSkipped = Boolean(data.skip) || Boolean(data.todo);
  failedAny = failedAny || (!passed && !isSkipped);
  if (failure === 'hookFailed' || (isSuite && !passed && failure !== 'subtestsFailed')) {
    emit({ type: 'problem', file, status: 'failed' });
  }
  // A failing hook of the file is reported as a test with the file's name.
  if (isSuite || data.name === file || data.name === '<root>') return;
  const status = isSkipped ? 'skip' : passed ? 'pass' : 'fail';
  emit({ type: 'test', file, titles: titles.slice(0, data.nesting).concat(data.name), status });
}

function onEvent(event: TestEvent): void {
  const data = event.data;
  timers.clear(idleTimer);
  if (event.type === 'test:enqueue' && data.nesting === 0) pending++;
  if (event.type === 'test:start') titles[data.nesting] = data.name;
  if (event.type === 'test:pass' || event.type === 'test:fail') {
    begunAny = true;
    if (data.nesting === 0) pending--;
    reportResult(data, event.type === 'test:pass');
  }
  if (begunAny && pending === 0) idleTimer = timers.set(finish, IDLE_MS).unref();
}

function install(): void {
  let ranToItsEnd = false;
  claimReport();
  process.on('uncaughtExceptionMonitor', (error) => {
    // Once a test is declared, Node handles the error, and shows it as a failing test or in the exit status.
    if (process.listenerCount('uncaughtException') > 0) return;
    emit({ type: 'problem', file, status: begunAny ? 'failed' : statusAfterLoadError(error) });
  });
  process.on('beforeExit', () => (ranToItsEnd = true));
  process.on('exit', (code) => {
    if (code !== 0 && !failedAny) emit({ type: 'problem', file, status: 'failed' });
    if (ranToItsEnd || (begunAny && pending === 0)) finish();
  });
  emit({ type: 'start', file });
}

if (settings && isMainThread) install();

export default new Transform({
  writableObjectMode: true,
  transform(event: TestEvent, _encoding, next) {
    onEvent(event);
    next();
  },
});
