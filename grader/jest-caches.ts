import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Leftover } from '../core/grading.ts';
import { sha256 } from '../core/hash.ts';
import { unique } from '../core/text.ts';
import { TRANSFORMERS_FILE } from './injected/protocol.ts';
import { readJsonObject } from './node-packages.ts';
import type { RunContext } from './runner.ts';

type Place = Pick<RunContext, 'root' | 'cwd'>;

/** Its key has the source and the settings. That of a type checker, such as ts-jest, may miss a changed import. */
const BABEL = /\/node_modules\/babel-jest\//;
/** Babel's plugins that look at other files than the one being transformed. */
const READING_OTHERS = '{,*/}babel-plugin-*{macros,preval,codegen,inline,graphql,glob,wildcard,resolver,root-import}*';
/** A plugin or preset of the project's own may change while the settings that name it do not. */
const OWN_CODE = /['"`]\.\.?\/|__dirname/;

const find = (pattern: string, cwd: string, onlyFiles = false) =>
  globSync(pattern, { cwd, onlyFiles, absolute: true, expandDirectories: false, dot: true, deep: 4 }).sort();

function babelSettings({ root, cwd }: Place): string {
  const inFolder = (folder: string) => {
    const { babel, browserslist } = readJsonObject(join(folder, 'package.json')) ?? {};
    const files = find('{babel.config.*,.babelrc*,.browserslistrc,browserslist}', folder, true);
    return [JSON.stringify([babel, browserslist]), ...files.map((path) => readFileSync(path, 'utf8'))];
  };
  return unique([root, cwd]).flatMap(inFolder).join('\n');
}

/** Named after Babel's settings, as the key of babel-jest before 24 leaves babel.config.js out. */
export function jestCacheFolder(place: Place): string {
  return join(tmpdir(), `jest-${sha256(place.cwd + babelSettings(place)).slice(0, 16)}`);
}

/** What Jest has transformed. Not the timings beside it, by which Jest would run the files in another order. */
export function jestCaches(place: Place): { kind: Leftover; folders: string[] } {
  const folder = jestCacheFolder(place);
  const transformers = find(TRANSFORMERS_FILE, folder, true).flatMap(
    (path) => readFileSync(path, 'utf8').match(/.+/g) ?? [],
  );
  const isExact =
    transformers.length > 0 &&
    transformers.every((path) => BABEL.test(path)) &&
    !OWN_CODE.test(babelSettings(place)) &&
    unique([place.root, place.cwd]).every((each) => find(`node_modules/{,.pnpm/}${READING_OTHERS}`, each).length === 0);
  return { kind: isExact ? 'caches' : 'outputs', folders: find('jest-transform-cache-*', folder) };
}
