// Preloaded into nodeunit's command, which loads each file just before it runs its tests.
import { claimReport, emit, isSelected, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { loadFile, progress } from './loading.ts';
import { onModuleLoad, onRequireFrom } from './modules.ts';

const LIBRARY = /\/nodeunit\/lib\/nodeunit\.js$/;

function reportTest(titles: unknown, assertions: { failed(): boolean }[]): void {
  const file = progress.current;
  const status = assertions.some((assertion) => assertion.failed()) ? 'fail' : 'pass';
  if (file) emit({ type: 'test', file, titles: ([] as unknown[]).concat(titles).map(String), status });
}

function install(): void {
  onRequireFrom(LIBRARY, (file, load) => {
    progress.enter(isSelected(file) ? file : undefined);
    const tests = loadFile(file, load);
    return (isSelected(file) && tests) || {};
  });
  let isReporting = false;
  onModuleLoad(LIBRARY, (library) =>
    intercept(library, 'runFiles', (_, args, run) => {
      if (isReporting) return run();
      isReporting = true;
      claimReport();
      const options = args[1] as object;
      intercept(options, 'testDone', (_options, results, print) => {
        reportTest(results[0], results[1] as { failed(): boolean }[]);
        return print();
      });
      intercept(options, 'done', (_options, _results, print) => {
        progress.end();
        return print();
      });
      return run();
    }),
  );
}

if (settings) install();
