// A folder named `test` may be a part of the product, such as a test client that users import.
import { posix } from 'node:path';
import { unique, without } from '../../util/text.ts';
import { importPattern, imports, moduleOf } from './imports.ts';
import { classifyPath } from './paths.ts';
import { isAmbiguousName, isNamedAsTest, isTestPath } from './test-paths.ts';

export interface Sources {
  /** The files that have a line which matches a POSIX extended pattern. */
  filesMatching(pattern: string): Promise<string[]>;
  read(path: string): Promise<string | undefined>;
}

/** Code that is no more shipped than the tests are, and often borrows their helpers. */
const TOOLING = [
  /(?:^|\/)(?:[^/]*(?:bench|mock|test)[^/]*|examples?|demos?|samples?|scripts?|tools?|tasks|perf|fuzz|hack|dev|stories|\.[^/]+)\//i,
  /(?:^|\/)(?:setup|noxfile|tasks|fabfile|run[-_]?tests?|test(?:[-_]?runner)?|(?:tests?|specs?)[.-][\w.-]+|karma[\w.-]*|manage|gulpfile|gruntfile|[^/]*bench[^/]*|[^/]*\.(?:conf|config|stories)|\.[^/]+)\.\w+$/i,
];

/** Elsewhere such a name may be the product's, but not in a test folder. */
const ENDS_AS_TEST = /.[-_](?:tests?|spec)\.\w+$/i;

function isProduct(path: string): boolean {
  return classifyPath(path) === 'code' && !TOOLING.some((pattern) => pattern.test(path));
}

/** Whether only its folder or only its name makes a source file a test. If both do, it is certainly one. */
function mayBeShipped(path: string): boolean {
  const name = posix.basename(path);
  const isInTestFolder = isTestPath(posix.dirname(path).split('/'), '');
  const isDoubtful = isInTestFolder ? !isNamedAsTest(name) && !ENDS_AS_TEST.test(name) : isAmbiguousName(name);
  return isDoubtful && moduleOf(path) !== undefined && classifyPath(path) === 'test';
}

const nameOf = (path: string) => posix.basename(moduleOf(path) ?? path);

/**
 * A name that any chain of imports from the product to this file must mention: its outermost test folder's, or its
 * own.
 */
function entryOf(path: string): string {
  const folders = posix.dirname(path).split('/');
  return folders.find((_folder, i) => isTestPath(folders.slice(0, i + 1), '')) ?? nameOf(path);
}

/** The test-side files among `paths` that the product imports, directly or through other such files. */
export async function findShipped(paths: readonly string[], sources: Sources): Promise<string[]> {
  const doubtful = paths.filter(mayBeShipped);
  if (doubtful.length === 0) return [];
  // Nearly always one search shows that the product names none of these folders, and no file need be read.
  if (!(await sources.filesMatching(importPattern(unique(doubtful.map(entryOf))))).some(isProduct)) return [];

  const importersOf = new Map<string, string[]>();
  for (let wanted = doubtful; wanted.length > 0;) {
    for (const path of wanted) importersOf.set(path, []);
    for (const importer of await sources.filesMatching(importPattern(unique(wanted.map(nameOf))))) {
      const text = isProduct(importer) || mayBeShipped(importer) ? await sources.read(importer) : undefined;
      for (const path of wanted) if (text && imports(importer, text, path)) importersOf.get(path)?.push(importer);
    }
    wanted = without(unique([...importersOf.values()].flat()).filter(mayBeShipped), [...importersOf.keys()]);
  }
  return paths.filter((path) => {
    const reached = new Set(importersOf.get(path));
    // Iterating a Set also visits what is added on the way.
    for (const each of reached) for (const importer of importersOf.get(each) ?? []) reached.add(importer);
    return [...reached].some(isProduct);
  });
}

/**
 * A library may publish its suite, so that other implementations can run it. Such files count as the tests of a change
 * that has no others, and that fixes other code.
 */
export function withoutPublishedSuite(shipped: readonly string[], changed: readonly string[]): string[] {
  const others = without(changed, shipped).map((path) => classifyPath(path));
  const isOnlySuite = others.includes('code') && !others.includes('test');
  return shipped.filter((path) => !(isOnlySuite && /(^|\/)tests\//.test(path)));
}
