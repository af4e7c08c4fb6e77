// Preloaded into the process of one test file, which vows' command runs or which runs itself.
import { claimReport, emit, settings } from './events.ts';
import { intercept, onUncaughtError } from './intercept.ts';
import { statusAfterLoadError } from './load-errors.ts';
import { onModuleLoad } from './modules.ts';

interface Suite {
  subject: string;
  batches: { vows: { context?: string; description: string; status: string | null }[] }[];
}

type Message = [kind: string, vow: { context?: string; title: string; status: string }];

const later = setImmediate;

function install(file: string): void {
  const running = new Set<Suite>();
  let begunAny = false;
  let ranToItsEnd = false;

  function report(suite: Suite, context: string | undefined, title: string, result: string): void {
    const titles = [suite.subject].concat(context ? [context, title] : [title]).map(String);
    emit({
      type: 'test',
      file,
      titles,
      status: result === 'honored' ? 'pass' : result === 'pending' ? 'skip' : 'fail',
    });
  }

  function finishIfIdle(): void {
    if (running.size > 0) return;
    emit({ type: 'finish', file });
    emit({ type: 'end' });
  }

  onModuleLoad(/\/vows\/lib\/vows\/suite\.js$/, (exports) => {
    const prototype = (exports as { Suite: { prototype: object } }).Suite.prototype;
    claimReport();
    intercept<Suite>(prototype, 'run', (suite, _args, run) => {
      begunAny = true;
      running.add(suite);
      emit({ type: 'start', file });
      return run();
    });
    intercept<Suite>(prototype, 'report', (suite, args, print) => {
      const message = args[0] as Message;
      if (message[0] === 'vow') report(suite, message[1].context, message[1].title, message[1].status);
      // The command starts the next suite at once.
      if (message[0] === 'finish' && running.delete(suite)) later(finishIfIdle);
      return print();
    });
  });
  onUncaughtError((error, isHandled) => {
    if (!isHandled) emit({ type: 'problem', file, status: begunAny ? 'failed' : statusAfterLoadError(error) });
  });
  process.on('beforeExit', () => (ranToItsEnd = true));
  process.on('exit', () => {
    // The topics of these never called back.
    running.forEach((suite) => {
      for (const batch of suite.batches)
        for (const vow of batch.vows) if (!vow.status) report(suite, vow.context, vow.description, 'errored');
    });
    if (begunAny || ranToItsEnd) finishIfIdle();
  });
  emit({ type: 'start', file });
}

if (settings?.file) install(settings.file);
