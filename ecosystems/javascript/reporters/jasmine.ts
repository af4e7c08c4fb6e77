// Preloaded into Jasmine 2 and later, whether its command or a script starts it, and into jasmine-node.
import { resolve } from 'node:path';
import { claimReport, emit, isSelected, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { reportJasmineNode } from './jasmine-node.ts';
import { guardDeclarations } from './jasmine-declarations.ts';
import { FILLER } from './load-errors.ts';
import { loadFile, progress } from './loading.ts';
import { onModuleLoad } from './modules.ts';

interface Node {
  id: string;
  description: unknown;
  children?: Node[];
}

interface Result {
  id: string;
  status?: string;
  failedExpectations?: unknown[];
}

interface Env {
  topSuite(): Required<Node>;
  addReporter(reporter: object): void;
  configuration?(): Record<string, unknown>;
  configure?(settings: object): void;
  randomizeTests?(isOn: boolean): void;
  stopOnSpecFailure?(isOn: boolean): void;
}

interface Jasmine {
  env: Env;
  specFiles: string[];
}

/** By the id of a suite or spec. Those of files that are not selected have no file. */
const declared = new Map<string, { file?: string; titles: string[] }>();

function noteNew(nodes: Node[], file: string | undefined, outer: string[]): void {
  for (const node of nodes) {
    if (declared.has(node.id) || node.description === FILLER) continue;
    const titles = outer.concat(String(node.description));
    declared.set(node.id, { file, titles });
    noteNew(node.children ?? [], file, titles);
  }
}

function onStarted(result: Result): void {
  const file = declared.get(result.id)?.file;
  if (file) progress.enter(file);
}

const hasFailed = (result: Result | undefined) => Boolean(result?.failedExpectations?.length);

const reporter = {
  suiteStarted: onStarted,
  specStarted: onStarted,
  specDone(result: Result) {
    const spec = declared.get(result.id);
    const status = result.status === 'passed' ? 'pass' : result.status === 'failed' ? 'fail' : 'skip';
    if (spec?.file) emit({ type: 'test', file: spec.file, titles: spec.titles, status });
  },
  suiteDone(result: Result) {
    if (hasFailed(result)) progress.fail();
  },
  jasmineDone(result?: Result) {
    if (hasFailed(result)) progress.fail();
    progress.end();
  },
};

function runInOrderToTheEnd(env: Env): void {
  if (env.configure && env.configuration) {
    const current = env.configuration();
    for (const name of ['random', 'stopOnSpecFailure', 'failFast']) if (current[name]) env.configure({ [name]: false });
  } else {
    env.randomizeTests?.(false);
    env.stopOnSpecFailure?.(false);
  }
}

/** Jasmine loads its files at once before version 3.7, and gives a promise since. */
function loadSpecs(jasmine: Jasmine, load: () => unknown): unknown {
  const env = jasmine.env;
  const names = jasmine.specFiles;
  claimReport();
  guardDeclarations(env);
  // Ahead of the reporter that ends the process.
  env.addReporter(reporter);
  intercept(env, 'clearReporters', (_, _args, clear) => {
    clear();
    env.addReporter(reporter);
  });
  intercept(env, 'execute', (_, _args, execute) => {
    runInOrderToTheEnd(env);
    return execute();
  });

  // A helper may declare specs too. They belong to no test file.
  noteNew(env.topSuite().children, undefined, []);
  const after = (step: unknown, next: () => unknown) => (step instanceof Promise ? step.then(next) : next());
  let queue: unknown;
  names.forEach((name) => {
    const file = resolve(name);
    queue = after(queue, () => {
      jasmine.specFiles = [name];
      return after(loadFile(file, load), () =>
        noteNew(env.topSuite().children, isSelected(file) ? file : undefined, []),
      );
    });
  });
  return after(queue, () => (jasmine.specFiles = names));
}

if (settings) {
  let isReporting = false;
  onModuleLoad(/\/jasmine\/lib\/jasmine\.js$/, (exports) =>
    intercept<Jasmine>((exports as { prototype: object }).prototype, 'loadSpecs', (jasmine, _args, load) => {
      // Tests of reporters and plug-ins start a Jasmine of their own.
      if (isReporting) return load();
      isReporting = true;
      return loadSpecs(jasmine, load);
    }),
  );
  reportJasmineNode();
}
