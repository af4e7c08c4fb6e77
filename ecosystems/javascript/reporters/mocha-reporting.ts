import type { TestStatus } from '../../../core/grading/contract.ts';
import { emit, isSelected } from './events.ts';
import { loadedFiles, owners } from './mocha-loading.ts';
import type { MochaRunner, Runnable, Suite } from './mocha-types.ts';

const keys = new Map<Runnable, number>();

function ownerOf(node: Suite | Runnable): string | undefined {
  return owners.get(node) ?? (node.parent && ownerOf(node.parent));
}

function titlesOf(node: Suite | Runnable): string[] {
  return node.parent ? titlesOf(node.parent).concat(String(node.title)) : [];
}

/** A retry runs a copy of the test. Before Mocha 7 it has no link to the original. */
function originalOf(test: Runnable): Runnable {
  if (test._retriedTest) return test._retriedTest;
  if (!test.parent || test.parent.tests.indexOf(test) !== -1) return test;
  return test.parent.tests.find((sibling) => sibling.title === test.title) ?? test;
}

function reportTest(runnable: Runnable, status: TestStatus | null): void {
  const test = originalOf(runnable);
  const file = ownerOf(test);
  if (!keys.has(test)) keys.set(test, keys.size);
  if (file) emit({ type: 'test', file, key: keys.get(test), titles: titlesOf(test), status });
}

function declare(suite: Suite): void {
  suite._bail = false;
  for (const test of suite.tests) reportTest(test, null);
  for (const child of suite.suites) declare(child);
}

/**
 * Every file is loaded, as in a whole run, since any may set up globals or root hooks. The others' tests are dropped.
 */
function dropUnselected(root: Suite): void {
  const isKept = (child: Suite | Runnable) => {
    const file = owners.get(child);
    return file === undefined || isSelected(file);
  };
  root.suites = root.suites.filter(isKept);
  root.tests = root.tests.filter(isKept);
}

export function reportRun(runner: MochaRunner): void {
  const root = runner.suite;
  dropUnselected(root);
  declare(root);

  // The root suite's tests run before all suites, so a file is finished only when the last of its children is.
  const unfinished = new Map(loadedFiles.filter(isSelected).map((file) => [file, new Set<Suite | Runnable>()]));
  for (const children of [root.tests, root.suites]) {
    // Mocha never enters a suite that has no tests.
    for (const child of children)
      if (!('total' in child) || child.total() > 0) unfinished.get(owners.get(child) ?? '')?.add(child);
  }
  let current: string | undefined;
  let ended = false;
  let failedOutsideTest = false;

  function finish(file: string): void {
    unfinished.delete(file);
    emit({ type: 'finish', file });
  }

  function enter(child: Suite | Runnable): void {
    const file = owners.get(child);
    if (!file || ended || runner._abort) return;
    current = file;
    emit({ type: 'start', file });
  }

  function leave(child: Suite | Runnable): void {
    const file = owners.get(child) ?? '';
    const children = unfinished.get(file);
    if (!runner._abort && children?.delete(child) && children.size === 0) finish(file);
  }

  function failOutsideTest(runnable: Runnable): void {
    failedOutsideTest = true;
    const failedForAll = root._beforeAll.indexOf(runnable) !== -1;
    const owner = ownerOf(runnable);
    const files = failedForAll ? Array.from(unfinished.keys()) : [owner && isSelected(owner) ? owner : current];
    for (const file of files) if (file) emit({ type: 'problem', file, status: 'failed' });
    if (failedForAll) Array.from(unfinished.keys()).forEach(finish);
  }

  unfinished.forEach((children, file) => children.size === 0 && finish(file));
  runner.on('suite', enter);
  runner.on('test', enter);
  runner.on('suite end', leave);
  runner.on('test end', (test) => leave(originalOf(test)));
  runner.on('pass', (test) => reportTest(test, 'pass'));
  runner.on('pending', (test) => test.type === 'test' && reportTest(test, 'skip'));
  runner.on('fail', (runnable) =>
    runnable.type === 'test' ? reportTest(runnable, 'fail') : failOutsideTest(runnable),
  );
  runner.on('end', () => {
    ended = true;
    // Mocha ends early after a failing root hook and after some uncaught errors. Another process takes the rest.
    const wasCutShort = unfinished.size > 0 && (runner._abort || failedOutsideTest);
    if (wasCutShort) process.exit(1);
    // What is left was filtered out, by `.only` or `--grep`.
    Array.from(unfinished.keys()).forEach(finish);
    emit({ type: 'end' });
  });
}
