import { describe, expect, it } from 'vitest';
import { calls, planFor, type Scripts, steps } from './plans.ts';

describe('test commands', () => {
  it.each<[string, string[]]>([
    ['jest --coverage --bail 1 -w 4 --config c.json src', ['jest: jest --config c.json | src']],
    ['jest --reporters default jest-junit --watch=false --projects a b', ['jest: jest --projects a b']],
    ['eslint . && cross-env TZ=UTC A="b c" npx -y jest && codecov', ['jest: TZ=UTC A=b c jest']],
    ['export A=1; jest || true', ['jest: A=1 jest']],
    ['node --expose-gc node_modules/.bin/jest -i', ['jest: node --expose-gc node_modules/.bin/jest']],
    ['node ./node_modules/jest/bin/jest.js', ['jest: jest']],
    ['react-scripts test --env=jsdom', ['jest: react-scripts test --env=jsdom']],
    ['vitest watch --coverage.enabled -c v.ts', ['vitest: vitest run -c v.ts']],
    ['mocha -r env -R spec -b --check-leaks test/ test/x/', ['mocha: mocha -r env --check-leaks | test/ test/x/']],
    ['nyc --reporter html -i ts-node/register mocha', ['mocha: mocha --require ts-node/register']],
    ['istanbul cover node_modules/mocha/bin/_mocha --report lcov -- -u tdd t', ['mocha: mocha -u tdd | t']],
    [`mocha $(find test -name '*.js') 2>&1`, ['mocha: mocha | test/**/*.js']],
    ['$(npm bin)/mocha $EXTRA --timeout ${TIME:-50}', ['mocha: mocha --timeout 50']],
    ['mocha test/unit && mocha test/slow', ['mocha: mocha | test/unit', 'mocha: mocha | test/slow']],
    ['mocha test/a.js && mocha && mocha test/slow', ['mocha: mocha', 'mocha: mocha | test/slow']],
    ['TZ=UTC jest test/time && jest', ['jest: jest']],
    ['TZ=UTC jest test/a && TZ=UTC jest && jest test/a && jest', ['jest: jest', 'jest: TZ=UTC jest | test/a']],
    ['jest -c a.js && jest -c b.js', ['jest: jest -c a.js', 'jest: jest -c b.js']],
    ['c8 --100 node --import tsx --test --test-reporter dot t/*.ts', ['node-test: node --import tsx --test | t/*.ts']],
    ['xo && c8 ava --fail-fast && tsd', ['ava: ava']],
    ['tap --100 -J test/*.js', ['tap: tap | test/*.js']],
    ['tape -r esm test/*.js | tap-spec', ['tape: tape -r esm | test/*.js']],
    ['node test/run.js', ['exit-status: node test/run.js']],
    ['cd lib && yarn jest', ['(lib) jest: jest']],
  ])('reads %s', async (test, expected) => {
    expect(calls(await planFor({ 'package.json': { scripts: { test } } }))).toEqual(expected);
  });

  it.each<[Scripts, string[]]>([
    [{ test: 'A=1 npm run -s spec -- -t 9', spec: 'mocha' }, ['mocha: A=1 mocha -t 9']],
    [{ test: 'yarn spec --silent', spec: 'jest' }, ['jest: jest --silent']],
    [{ test: 'nyc pnpm run spec', spec: 'ava' }, ['ava: ava']],
    [{ test: 'run-s lint test:*', lint: 'xo', 'test:a': 'ava', 'test:browser': 'jest' }, ['ava: ava']],
    [{ test: 'npm test && npm run spec', spec: 'jest' }, ['jest: jest']],
    [{ test: 'karma start', 'test:ci': 'jest', 'test:watch': 'ava' }, ['jest: jest']],
    [{ test: 'vitest', 'test-unit': 'vitest -c u.ts', 'test-e2e': 'vitest -c e.ts' }, ['vitest: vitest run -c u.ts']],
    [{ test: 'mocha test', 'test:unit': 'mocha test/unit', e2e: 'cypress run' }, ['mocha: mocha | test']],
  ])('follows %j', async (scripts, expected) => {
    expect(calls(await planFor({ 'package.json': { scripts } }))).toEqual(expected);
  });

  it.each([
    ['node bin/with-flags.js mocha test/unit --exit', 'mocha: mocha --exit | test/unit'],
    ['node bin/with-flags.js nyc mocha', 'mocha: mocha'],
  ])("sees through a launcher of the project's own: %s", async (test, expected) => {
    const manifest = { scripts: { test }, devDependencies: { mocha: '10' } };
    expect(calls(await planFor({ 'package.json': manifest }))).toEqual([expected]);
  });

  it.each([
    [['test/a.js', 'test/unit/b.js'], 'mocha: mocha'],
    [['test/unit/net/a.js', 'test/fixtures/b.js'], 'mocha: mocha | test/unit/net/*.js'],
    [['src/a.b.spec.js'], 'mocha: mocha | src/*.spec.js'],
  ])('finds %j where a task runner hides the call', async (testFiles, expected) => {
    const manifest = { scripts: { test: 'grunt test' }, devDependencies: { mocha: '10' } };
    expect(calls(await planFor({ 'package.json': manifest }, testFiles))).toEqual([expected]);
  });

  it('takes the end-to-end script for end-to-end tests', async () => {
    const scripts = { 'test:unit': 'jest -c u.js', 'test:e2e': 'jest -c e.js' };
    expect(calls(await planFor({ 'package.json': { scripts } }, ['test/e2e/a.js']))).toEqual(['jest: jest -c e.js']);
  });

  it.each([
    ['mocha test/**/*.js', 'test/*/*.js'],
    ['mocha "test/**/*.js"', 'test/**/*.js'],
    ['mocha spec/**/*.js', 'spec/**/*.js'],
  ])('gives the files that the shell would for %s', async (test, target) => {
    const plan = await planFor({ 'package.json': { scripts: { test } }, 'test/unit/a.js': '' });
    expect(plan?.tests[0]?.targets).toEqual([target]);
  });

  it.each<[Record<string, object | string>, string[] | undefined]>([
    [{ 'package.json': { scripts: { test: 'node test' }, devDependencies: { tape: '4' } } }, ['tape: node | test']],
    [{ 'package.json': { scripts: { test: 'make test' }, devDependencies: { mocha: '2' } } }, ['mocha: mocha']],
    [{ 'package.json': { devDependencies: { vitest: '1', jest: '29' } }, 'jest.config.js': '' }, ['jest: jest']],
    [{ 'package.json': { scripts: { test: 'echo "no test" && exit 1' } } }, undefined],
    [{ 'package.json': { scripts: { test: 'jest ${', other: 1 }, devDependencies: [] } }, undefined],
    [{ 'package.json': '{' }, undefined],
  ])('falls back on configuration and dependencies in %j', async (files, expected) => {
    expect(calls(await planFor(files))).toEqual(expected);
  });

  it('says where a command came from', async () => {
    expect((await planFor({ 'package.json': { scripts: { test: 'jest src' } } }))?.evidence).toEqual([
      { choice: 'test command', value: 'jest src', source: 'package.json scripts.test' },
    ]);
  });
});

describe('build steps', () => {
  it.each<[Scripts, string[], string[]]>([
    [{ test: 'tsc -p . && mocha dist && rm -r dist' }, ['tsc -p .'], []],
    [{ test: 'tsc --noEmit && jest', pretest: 'npm run lint', lint: 'node check.js' }, [], []],
    [{ test: 'run-s build:noemit jest', jest: 'jest', 'build:noemit': 'lerna run build:noemit' }, [], []],
    [{ test: 'jest', pretest: 'eslint . && npm run build', build: 'node x.js' }, ['npm run build'], []],
    [{ test: 'jest', build: 'A=1 rollup -c && size-limit' }, [], ['A=1 rollup -c']],
    [{ test: 'node fetch.js && jest', compile: 'tsc' }, [], ['npm run compile', 'node fetch.js']],
    [
      { test: `rm -f lib/*.js "a b" 'c; d' $OUT/e 2>/dev/null && ava` },
      [`rm -f lib/*.js 'a b' 'c; d' \${OUT}/e 2>/dev/null`],
      [],
    ],
    [{ test: 'A=1 npm run make && jest', make: 'babel src' }, ['export A=1; babel src'], []],
  ])('reads %j', async (scripts, build, optionalBuild) => {
    const plan = await planFor({ 'package.json': { scripts } });
    expect([steps(plan?.build), steps(plan?.optionalBuild)]).toEqual([build, optionalBuild]);
  });
});

describe('workspaces', () => {
  const packages = {
    'packages/app/package.json': { name: 'app', scripts: { test: 'jest', build: 'tsc' }, dependencies: { lib: '*' } },
    'packages/app/test/fixtures/package.json': { scripts: { test: 'ava' } },
    'packages/lib/package.json': { name: 'lib', scripts: { test: 'mocha', build: 'tsc' } },
    'packages/other/package.json': { name: 'other', scripts: { test: 'ava', build: 'tsc' } },
  };
  const touched = ['packages/app/test/fixtures/a.js'];

  it("uses the root's runner and build", async () => {
    const plan = await planFor(
      { ...packages, 'package.json': { scripts: { test: 'vitest', build: 'turbo build' } } },
      touched,
    );
    expect([calls(plan), steps(plan?.optionalBuild)]).toEqual([['vitest: vitest run'], ['npm run build']]);
  });

  it.each(['lerna run test', 'pnpm -r test', 'npm test --workspaces', 'yarn workspaces run test'])(
    "uses the touched package, built after its siblings, where the root's script is %s",
    async (test) => {
      const plan = await planFor({ ...packages, 'package.json': { scripts: { test }, jest: {} } }, touched);
      expect(calls(plan)).toEqual(['(packages/app) jest: jest']);
      expect(steps(plan?.optionalBuild)).toEqual(['(packages/lib) npm run build', '(packages/app) npm run build']);
    },
  );

  it('uses every touched package', async () => {
    const plan = await planFor({ ...packages, 'package.json': {} }, ['packages/lib/test/a.js', ...touched]);
    expect(calls(plan)).toEqual(['(packages/app) jest: jest', '(packages/lib) mocha: mocha']);
  });
});
