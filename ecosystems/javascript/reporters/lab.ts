// Preloaded into hapi's lab. Its command finds and loads the files, and this runs their scripts one at a time.
import type { TestStatus } from '../../../core/grading/contract.ts';
import { claimReport, emit, isSelected, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { failFile, loadFile, loading, progress } from './loading.ts';
import { onModuleLoad, onRequireFrom } from './modules.ts';

interface Test {
  path?: string[];
  title: string;
  relativeTitle?: string;
  err?: Error;
  skipped?: boolean;
  todo?: boolean;
}

interface Notebook {
  errors: Error[];
}

type Done = (error: unknown, notebook: Notebook) => void;

interface Runner {
  /** Before lab 15 it takes a callback. */
  execute(script: object, options: object, reporter: object, done?: Done): Promise<Notebook>;
}

type Exports = { lab?: { _root?: object } } | undefined;

/** The command sets this to false before it loads a test file, and making a script sets it to true. */
const lab = global as { _labScriptRun?: boolean };
const owners = new Map<unknown, string>();
let isRunning = false;

const isTestFileNext = () => lab._labScriptRun === false && !loading && !isRunning;

/** Gives the exports that the command should see. It would end the run for a script that is not exported. */
function noteScript(file: string, exports: Exports): object {
  if (exports?.lab?._root) owners.set(exports.lab, file);
  else if (lab._labScriptRun && exports) loadFile(file, () => failFile('It does not export its script', 'failed'));
  lab._labScriptRun = false;
  return exports ?? {};
}

function statusOf(test: Test): TestStatus {
  return test.err ? 'fail' : test.skipped || test.todo ? 'skip' : 'pass';
}

function runScript(runner: Runner, script: object, options: object, file: string): Promise<void> {
  const keys = new Map<Test, number>();
  const reporter = {
    start: () => progress.enter(file),
    test(test: Test) {
      // A failing `after` makes lab report its tests again.
      if (!keys.has(test)) keys.set(test, keys.size);
      const titles = (test.path ?? []).concat(test.relativeTitle ?? test.title).map(String);
      console.log(statusOf(test), test.title, test.err ? '\n' + String(test.err.stack ?? test.err) : '');
      emit({ type: 'test', file, key: keys.get(test), titles, status: statusOf(test) });
    },
  };
  return new Promise<Notebook>((resolve) => {
    const result = runner.execute(script, options, reporter, (_error, notebook) => resolve(notebook));
    if (runner.execute.length < 4) resolve(result);
  }).then((notebook) => {
    for (const error of notebook.errors) console.log(error.stack ?? error);
    if (notebook.errors.length > 0) progress.fail();
  });
}

function runAll(runner: Runner, scripts: object[], given: object): Promise<void> {
  const options = Object.assign({}, given, { bail: false, shuffle: false });
  isRunning = true;
  claimReport();
  let queue = Promise.resolve();
  scripts.forEach((script) => {
    const file = owners.get(script);
    if (file && isSelected(file)) queue = queue.then(() => runScript(runner, script, options, file));
  });
  return queue.then(() => {
    progress.end();
    process.exit(0);
  });
}

function install(): void {
  onRequireFrom(/\/lab\/lib\/cli\.js$/, (file, load) =>
    isTestFileNext() ? noteScript(file, loadFile(file, load) as Exports) : load(),
  );
  // Since version 24.3 it loads through this package, which also takes ES modules.
  onModuleLoad(/\/mo-walk\/lib\/index\.js$/, (walker) =>
    intercept(walker, 'tryToResolve', (_, args, load) => {
      if (!isTestFileNext()) return load();
      const file = String(args[0]);
      return (loadFile(file, load) as Promise<[Exports, string, string] | undefined>).then((found) => [
        noteScript(file, found?.[0]),
        file,
        found?.[2] ?? 'cjs',
      ]);
    }),
  );
  // A script that the command does not run would run itself, and then end the process.
  onModuleLoad(/\/lab\/lib\/index\.js$/, (library) =>
    intercept(library, 'script', (_, args, script) => {
      if (loading) args[0] = Object.assign({}, args[0], { schedule: false });
      return script();
    }),
  );
  onModuleLoad(/\/lab\/lib\/runner\.js$/, (runner) =>
    intercept(runner, 'report', (_, args, report) =>
      isRunning ? report() : runAll(runner as Runner, args[0] as object[], args[1] as object),
    ),
  );
}

if (settings) install();
