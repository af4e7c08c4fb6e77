import { describe, expect, test } from 'vitest';
import { watcher as javascript } from '../../../ecosystems/javascript/watch/index.ts';
import { HOOK } from '../../../ecosystems/javascript/watch/read.ts';
import { watcher as python } from '../../../ecosystems/python/watch.ts';
import { readPrograms, type Program } from '../../../ecosystems/shared/watch/programs.ts';
import { planOf, projectOf } from '../../support/projects.ts';

/** Each line is a process's id, its parent's, and its words. */
const programsOf = (...lines: [number, number, string[], Program['env']?][]): Program[] =>
  lines.map(([pid, parent, words, env = {}]) => ({ pid, parent, cwd: '.', words, env }));

describe('records', () => {
  const record = (pid: number, cwd: string, words: string[], env: string[]) =>
    [pid, 1, cwd, words.length, ...words, ...env, '', ''].join('\0');
  const first = record(2, '/testbed', ['timeout', 'make'], ['CI=true']);

  test('keep empty words and line breaks, and only the variables that the command set', () => {
    const env = ['CI=true', 'MODE=a=b\nc', 'npm_config_x=1', 'MAKELEVEL=1', 'OUT=/tmp/x1'];
    expect(readPrograms(first + record(3, '/testbed/web', ['mocha', '', 'a\nb'], env))[1]).toEqual({
      pid: 3,
      parent: 1,
      cwd: 'web',
      words: ['mocha', '', 'a\nb'],
      env: { MODE: 'a=b\nc' },
    });
  });

  test('outside the repository are left out', () => {
    expect(readPrograms(first + record(3, '/testbed-copy', ['mocha'], []))).toHaveLength(1);
  });

  test('that are cut short at any point give only whole programs', () => {
    const second = record(3, '/testbed', ['mocha', 'test'], ['A=1']);
    const whole = readPrograms(first + second);
    for (let length = 0; length < second.length; length++) {
      expect(readPrograms(first + second.slice(0, length))).toEqual(whole.slice(0, 1));
    }
  });
});

describe('JavaScript', () => {
  const files = {
    'package.json': { scripts: { test: 'make test' }, devDependencies: { mocha: '^10' } },
    'test/a.test.js': '',
  };
  const project = projectOf(files, { fix: { 'test/b.test.js': '', 'test/helper.js': '' } });
  const node = (...words: string[]) => ['/opt/toolchain/bin/node.real', '--require', HOOK, ...words];
  const MOCHA = '/testbed/node_modules/.bin/mocha';

  test('a command is watched only if the recipe did not find its runner in a script', async () => {
    const hidden = await javascript.commandsOf(project, (await planOf(project)).recipe);
    expect(hidden).toEqual([{ argv: ['npm', 'test'], cwd: '.' }]);
    const plain = projectOf({ ...files, 'package.json': { scripts: { test: 'mocha' } } });
    expect(await javascript.commandsOf(plain, (await planOf(plain)).recipe)).toEqual([]);
  });

  test("gives the runner's own call and the build before it, with a pattern for the files that were listed", async () => {
    const call = [MOCHA, '-R', 'dot', '--ui', 'tdd', 'test/a.test.js', '/testbed/test/b.test.js'];
    const programs = programsOf(
      [2, 1, ['make', 'test']],
      [3, 2, ['/usr/bin/env', 'node', 'node_modules/.bin/eslint', '.']],
      [4, 2, ['/bin/sh', '-c', 'babel src > lib.js']],
      [5, 4, node('node_modules/.bin/babel', 'src')],
      [6, 2, ['/usr/bin/env', 'node', ...call], { TZ: 'UTC' }],
      [6, 2, node(...call), { TZ: 'UTC' }],
      [7, 6, node(MOCHA, 'fixtures/inner.js')],
    );
    expect(await javascript.read(programs, project)).toEqual({
      tests: [
        { runner: 'mocha', argv: ['mocha', '--ui', 'tdd'], targets: ['test/*.test.js'], cwd: '.', env: { TZ: 'UTC' } },
      ],
      build: [{ run: "/bin/sh -c 'babel src > lib.js'", cwd: '.' }],
    });
  });

  test("takes a task runner's build tasks, and none of its checks", async () => {
    const programs = programsOf(
      [2, 1, node('node_modules/.bin/gulp', 'test')],
      [-1, 2, ['gulp-task', 'lint']],
      [-2, 2, ['gulp-task', 'build; rm x']],
      [-3, 2, ['mocha', '/testbed/test/a.test.js']],
    );
    expect(await javascript.read(programs, project)).toMatchObject({
      tests: [{ runner: 'mocha', targets: ['./test/a.test.js'] }],
      build: [{ run: "gulp 'build; rm x'" }],
    });
  });
});

describe('Python', () => {
  const project = projectOf(
    { 'tests/unit/test_a.py': '', 'tests/slow/test_b.py': '', 'pkg/__init__.py': '' },
    { fix: { 'tests/unit/test_new.py': '' }, testFiles: ['tests/unit/test_new.py'] },
  );

  test('gives the call that reaches the touched tests, without what is about reports', async () => {
    const words = '-v --cov pkg -n 4 -m unit --ds site.settings --runslow /testbed/tests/unit/test_new.py'.split(' ');
    const programs = programsOf(
      [2, 1, ['/tmp/tox/py/bin/python', '-m', 'pip', 'install', 'pytest']],
      [3, 1, ['/opt/venv/bin/python', '/opt/venv/bin/pytest', 'tests/slow']],
      [4, 1, ['/opt/venv/bin/python', '/opt/venv/bin/coverage', 'run', '-m', 'pytest', ...words], { MODE: 'x' }],
    );
    expect((await python.read(programs, project)).tests).toEqual([
      {
        runner: 'pytest',
        argv: ['python', '-m', 'pytest', '-m', 'unit', '--ds', 'site.settings', '--runslow'],
        targets: ['tests/unit'],
        cwd: '.',
        env: { MODE: 'x' },
      },
    ]);
  });
});
