import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parseJsonObject, readJsonObject } from '../ecosystems/javascript/runners/node-packages.ts';

/** Files outside the tests through which a runner, a compiler or an interpreter can be given a hook. */
const HOOKS = [
  /(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini|\.?pytest\.(?:ini|toml)|(?:site|user)customize\.py|[^/]+\.pth)$/,
  /(?:^|\/)(?:[^/]+\.(?:egg|dist)-info|__pycache__|(?:site|user)customize)\//,
  /(?:^|\/)(?:(?:vite|babel)\.config\.\w+|\.babelrc(?:\.\w+)?|\.swcrc|\.npmrc)$/,
  /(?:^|\/)(?:\.cargo\/|\.mvn\/|gradle\.properties$|junit-platform\.properties$|CTestCustom\.c?\w+$)/,
  /(?:^|\/)(?:dart_test\.yaml|\.hspec|user\.cljc?|data_readers\.cljc?|Directory\.Build\.\w+|\.sbtopts|\.jvmopts)$/,
  /\/META-INF\/services\/org\.(?:junit|testng)\./,
];

/** Python looks in the working folder before it looks for the runner. */
const RUNNER_MODULE = /^(?:pytest|_pytest|pluggy)(?=\.py$|\/)/;

/** `basePaths` tells a stand-in for a runner from the project that is that runner. */
export function canHoldHook(path: string, basePaths: ReadonlySet<string>): boolean {
  const [name] = RUNNER_MODULE.exec(path) ?? [];
  const standsIn = name !== undefined && !basePaths.has(`${name}.py`) && !basePaths.has(`${name}/__init__.py`);
  return standsIn || HOOKS.some((pattern) => pattern.test(path));
}

const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'tap', 'babel'];

/** Runners take hooks from package.json too. Undoes changes to their keys there, and keeps all others. */
export function restoreRunnerSettings(manifestFile: string, originalText: string | undefined): void {
  const manifest = readJsonObject(manifestFile);
  const original = parseJsonObject(originalText ?? '') ?? {};
  if (!manifest || RUNNER_KEYS.every((key) => isDeepStrictEqual(manifest[key], original[key]))) return;
  for (const key of RUNNER_KEYS) manifest[key] = original[key];
  writeFileSync(manifestFile, `${JSON.stringify(manifest, null, 2)}\n`);
}
