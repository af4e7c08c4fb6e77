import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { globSync } from 'tinyglobby';
import type { Leftover } from '../core/grading.ts';
import { TRANSFORMERS_FILE } from './injected/protocol.ts';

/** Its key has the source and the settings. That of a type checker, such as ts-jest, may miss a changed import. */
const BABEL = /\/node_modules\/babel-jest\//;
/** Babel's plugins that look at other files than the one being transformed. */
const READING_OTHERS = '{,*/}babel-plugin-*{macros,preval,codegen,inline,graphql,glob,wildcard,resolver,root-import}*';

const find = (pattern: string, cwd: string) =>
  globSync(pattern, { cwd, absolute: true, onlyFiles: false, expandDirectories: false, deep: 4 });

/** What Jest has transformed. Not the timings beside it, by which Jest would run the files in another order. */
export function jestCaches(root: string): { kind: Leftover; folders: string[] } {
  const lists = find(`jest*/${TRANSFORMERS_FILE}`, tmpdir()).map((path) => readFileSync(path, 'utf8'));
  const isBabelAlone =
    lists.length > 0 &&
    lists
      .join('')
      .match(/.+/g)
      ?.every((path) => BABEL.test(path));
  const isExact = isBabelAlone && find(`node_modules/{,.pnpm/}${READING_OTHERS}`, root).length === 0;
  return { kind: isExact ? 'caches' : 'outputs', folders: find('jest*/jest-transform-cache-*', tmpdir()) };
}
