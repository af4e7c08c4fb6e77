// Both preloaded into the process of one test file, and its reporter.
import { Transform } from 'node:stream';
import { isMainThread } from 'node:worker_threads';
import { claimReport, emit, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { statusAfterLoadError } from './load-errors.ts';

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

/**
 * Node waits for whatever the tests left open. With every test reported, this long without an event is taken as the
 * end.
 */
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

/** Node reports a failure outside all tests as a test with the file's name. */
function standsForFile(data: TestEvent['data']): boolean {
  return data.name === file || data.name === '<root>';
}

function reportResult(data: TestEvent['data'], passed: boolean): void {
  const isSuite = data.details?.type === 'suite';
  const failure = data.details?.error?.failureType;
  const isSkipped = Boolean(data.skip) || Boolean(data.todo);
  failedAny = failedAny || (!passed && !isSkipped);
  if (
    failure === 'hookFailed' ||
    (standsForFile(data) && !passed) ||
    (isSuite && !passed && failure !== 'subtestsFailed')
  ) {
    emit({ type: 'problem', file, status: 'failed' });
  }
  if (isSuite || standsForFile(data)) return;
  const status = isSkipped ? 'skip' : passed ? 'pass' : 'fail';
  emit({ type: 'test', file, titles: titles.slice(0, data.nesting).concat(data.name), status });
}

function onEvent(event: TestEvent): void {
  const data = event.data;
  timers.clear(idleTimer);
  if (event.type === 'test:enqueue' && data.nesting === 0) pending++;
  if (event.type === 'test:start') titles[data.nesting] = data.name;
  if (event.type === 'test:pass' || event.type === 'test:fail') {
    begunAny = begunAny || !standsForFile(data);
    if (data.nesting === 0) pending--;
    reportResult(data, event.type === 'test:pass');
  }
  if (begunAny && pending === 0) idleTimer = timers.set(finish, IDLE_MS).unref();
}

function install(): void {
  let ranToItsEnd = false;
  claimReport();
  // Node shows most uncaught errors as a test's failure or in the exit status. These are the ones that end the process.
  intercept(process, '_fatalException', (_, args, handle) => {
    let isHandled: unknown = false;
    try {
      return (isHandled = handle());
    } finally {
      if (!isHandled) emit({ type: 'problem', file, status: begunAny ? 'failed' : statusAfterLoadError(args[0]) });
    }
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
