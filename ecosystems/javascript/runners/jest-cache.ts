// Where Jest keeps what it has transformed, and whether that suits other source.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { z } from 'zod';
import { sha256 } from '../../../core/util/hash.ts';
import { parseJson } from '../../../core/util/json.ts';
import { readReport } from '../../../grader/runner.ts';

const Loaded = z.object({ transformers: z.array(z.string()), modules: z.array(z.string()) });
type Loaded = z.infer<typeof Loaded>;

const PLUGIN = /\/node_modules\/(?:@[^/]+\/)?babel-plugin[^/]*\//;
/** Babel's own and Jest's. Others may read further files, as macros do. */
const READS_ONE_FILE =
  /\/babel-plugin-(?:(?:transform|syntax|check|polyfill)-[^/]+|istanbul|jest-hoist|dynamic-import-node)\//;
/** The settings of Jest and Babel, which are part of each entry's key, and Taskmill's reporter. */
const NOT_A_PLUGIN = /\/(?:\.babelrc|[\w.-]+\.config)\.[cm]?js$|\.json$|\/jest\.cjs$/;

export function cacheFolder(cwd: string): string {
  return join(tmpdir(), `jest-${sha256(cwd).slice(0, 16)}`);
}

export function transformersFile(cwd: string): string {
  return join(cacheFolder(cwd), 'transformers.jsonl');
}

/** Not the timings beside these, by which Jest would run the files in another order. */
export function transformFolders(cwd: string): string[] {
  const options = { cwd: cacheFolder(cwd), onlyDirectories: true, absolute: true, expandDirectories: false };
  return globSync('jest-transform-cache-*/??', options);
}

/** Jest finds a transform by its file's text and the settings. That is too little for ts-jest, which checks types. */
export function transformsFilesAlone({ transformers, modules }: Loaded): boolean {
  const isHarmless = (path: string) =>
    path.includes('/node_modules/') ? !PLUGIN.test(path) || READS_ONE_FILE.test(path) : NOT_A_PLUGIN.test(path);
  return transformers.every((path) => path.includes('/node_modules/babel-jest/')) && modules.every(isHarmless);
}

export function isCacheForAnyState(cwd: string): boolean {
  const lines = readReport(transformersFile(cwd)).split('\n').filter(Boolean);
  return (
    lines.length > 0 && lines.map((line) => parseJson(Loaded, line)).every((each) => each && transformsFilesAlone(each))
  );
}
