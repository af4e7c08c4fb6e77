import { posix } from 'node:path';
import { foldersAbove, isUnder, readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import type { TestCall } from '../shared/ci/test-call.ts';

export const DJANGO_SETTINGS = 'DJANGO_SETTINGS_MODULE';
const NAMED = /(?:DJANGO_SETTINGS_MODULE['"]?\]?\s*[:?]?[=,]\s*['"]?|--(?:settings|ds)[= ]['"]?)(\w[\w.]*)/g;
const CONFIGURES = /DJANGO_SETTINGS_MODULE|--ds\b|settings\.configure\(/;

export interface DjangoSettings {
  module: string;
  /** The folder from which that module is imported. */
  root: string;
}

/** The settings that a Django project's tests run with, unless pytest's own settings or a conftest.py choose them. */
export async function findDjangoSettings(
  { merged, testFiles }: Project,
  cwd: string,
  pytestSettings: string,
  ci: TestCall | undefined,
): Promise<DjangoSettings | undefined> {
  const folders = testFiles.flatMap(foldersAbove);
  const textOf = async (...names: string[]) => {
    const paths = names.flatMap((name) =>
      merged.paths.filter((path) => posix.basename(path) === name && folders.includes(posix.dirname(path))),
    );
    return (await Promise.all(paths.map((path) => readText(merged, path)))).join('\n');
  };
  if (CONFIGURES.test(pytestSettings + (await textOf('conftest.py', '__init__.py')))) return undefined;

  const inCi =
    ci?.job.flatMap(({ words, env }) => [...words, `${DJANGO_SETTINGS}=${env[DJANGO_SETTINGS] ?? '-'}`]) ?? [];
  const text = `${inCi.join(' ')}\n${await textOf('tox.ini', 'Makefile', 'runtests.py', 'run_tests.py', 'manage.py')}`;
  const sources = merged.paths.filter((path) => isUnder(path, cwd) && path.endsWith('.py'));
  for (const [, module = ''] of text.matchAll(NAMED)) {
    const endings = ['.py', '/__init__.py'].map((ending) => module.replaceAll('.', '/') + ending);
    const roots = endings.flatMap((ending) =>
      sources.flatMap((path) => (`/${path}`.endsWith(`/${ending}`) ? path.slice(0, -ending.length) : [])),
    );
    const [root] = roots.sort((a, b) => a.length - b.length);
    if (root !== undefined) return { module, root: posix.join(root, '.').replace(/\/$/, '') };
  }

  // Nothing names them, so the tests' own are taken.
  for (const path of sources.filter((each) => /test.*settings\.py$|settings[_/]test(s|ing)?\.py$/.test(each))) {
    if (!(await readText(merged, path))?.includes('INSTALLED_APPS')) continue;
    const root = foldersAbove(path).find((folder) => !sources.includes(posix.join(folder, '__init__.py'))) ?? cwd;
    return { module: posix.relative(root, path).replace(/\.py$/, '').replaceAll('/', '.'), root };
  }
  return undefined;
}
