import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { constraintOf, holds } from '../../../ecosystems/go/build-tags.ts';
import { GopathJob } from '../../../ecosystems/go/gopath/job.ts';
import { go } from '../../../ecosystems/go/index.ts';
import type { Project } from '../../../ecosystems/ecosystem.ts';
import { planOf, projectOf, stagedText, type ProjectFiles } from '../../support/projects.ts';

const plan = (files: ProjectFiles, rest: Partial<Project> & { fix?: ProjectFiles } = {}, repairs: string[] = []) =>
  planOf(projectOf(files, { testFiles: ['api/a_test.go'], fixFiles: ['api/a.go'], ...rest }), repairs);
const MODULE = { 'go.mod': 'module a.b/own\n' };
const importing = (...paths: string[]) => `import (\n${paths.map((path) => `\t"${path}"\n`).join('')})\n`;

describe('before modules', () => {
  test.each<[string, ProjectFiles, string]>([
    ['nothing', {}, 'github.com/example/lib'],
    ['an import comment', { 'api/a.go': 'package api // import "a.b/c/api"' }, 'a.b/c'],
    ['Glide', { 'glide.yaml': 'package: a.b/glide\n' }, 'a.b/glide'],
    ['another case', { 'main.go': importing('github.com/Example/lib/api') }, 'github.com/Example/lib'],
    ['an earlier owner', { 'main.go': importing('github.com/old/lib/api') }, 'github.com/old/lib'],
    ['an earlier name', { 'db/db.go': '', 'main.go': importing('a.b/old/api', 'a.b/old/db') }, 'a.b/old'],
    ['a namesake that it wraps', { 'lib.go': importing('github.com/other/lib') }, 'github.com/example/lib'],
    ["another project's folder of the same name", { 'main.go': importing('a.b/c/api') }, 'github.com/example/lib'],
  ])('the import path, given %s', async (_name, files, value) => {
    const { recipe } = await plan({ 'api/a.go': '', ...files });
    expect(recipe.evidence).toContainEqual(expect.objectContaining({ choice: 'import path', value }));
  });

  test('only what the repository does not hold is fetched, and what the fix adds is flagged', async () => {
    const files = {
      'api/a.go': importing('fmt', 'x.io/far', 'x.io/vendored', 'x.io/saved', 'github.com/example/lib/db'),
      'vendor/x.io/vendored/v.go': importing('x.io/unused'),
      'Godeps/_workspace/src/x.io/saved/s.go': '',
    };
    const derived = await plan(files, { fix: { 'api/a_test.go': importing('x.io/new') } });
    expect(GopathJob.parse(JSON.parse(stagedText(derived, 'job.json'))).imports).toEqual(['x.io/far', 'x.io/new']);
    expect(derived.flags).toEqual(['fix-adds-dependencies']);
  });

  const commit = 'abcdef0123456789';
  test.each<[string, ProjectFiles[string]]>([
    ['Gopkg.lock', `[[projects]]\nname = "x.io/far"\nrevision = "${commit}"`],
    ['glide.lock', `testImports:\n- name: x.io/far\n  version: ${commit}`],
    ['Godeps/Godeps.json', { Deps: [{ ImportPath: 'x.io/far', Comment: 'v1.0.0-3-gabcdef', Rev: commit }] }],
    ['vendor/vendor.json', { package: [{ path: 'x.io/far', revision: commit }] }],
  ])('%s gives the versions', async (path, text) => {
    const derived = await plan({ 'api/a.go': importing('x.io/far'), [path]: text });
    expect(JSON.parse(stagedText(derived, 'job.json'))).toMatchObject({
      pins: [{ path: 'x.io/far', commit }],
      date: '2020-01-01T00:00:00.000Z',
    });
  });
});

describe('build tags', () => {
  test.each([
    [['//go:build unit && !windows'], ['-tags=unit']],
    [['// +build integration,linux'], ['-tags=integration']],
    [['//go:build integration', ''], []],
    [['//go:build windows'], []],
    [['//go:build (a || b) && !c', '//go:build b'], ['-tags=b']],
  ])('%j gets %j', async (heads, flags) => {
    const fix = Object.fromEntries(heads.map((head, i) => [`api/${i}_test.go`, `${head}\n\npackage api\n`]));
    const { recipe } = await plan(MODULE, { fix, testFiles: Object.keys(fix) });
    expect(recipe.tests[0]?.argv.slice(2)).toEqual(flags);
  });

  test('the old syntax means what the new one does', () => {
    const term = fc.constantFrom('a', 'b', '!a', '!c', 'linux', 'windows');
    const options = fc.array(fc.array(term, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(options, fc.subarray(['a', 'b', 'c']), (line, tags) => {
        const isTrue = (each: string) => [...tags, 'linux'].includes(each.replace('!', '')) !== each.startsWith('!');
        const constraint = constraintOf(`// +build ${line.map((all) => all.join(',')).join(' ')}\n\npackage a`);
        expect(holds(constraint, tags)).toBe(line.some((all) => all.every(isTrue)));
      }),
      { seed: 1 },
    );
  });
});

test('of a module with many requirements, only the touched packages and the nearest are built', async () => {
  const requires = Array.from({ length: 130 }, (_, i) => `require x.io/m${i} v1.0.0\n`).join('');
  const tests = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`far/p${i}/p_test.go`, '']));
  const { recipe } = await plan({ 'go.mod': requires, 'api/a_test.go': '', 'api/sub/s_test.go': '', ...tests });
  expect(recipe.tests[0]?.targets).toHaveLength(9);
  expect(recipe.tests[0]?.targets.slice(0, 2)).toEqual(['./api', './api/sub']);
  expect(recipe.prepare[0]?.run).not.toContain('...');
});

test("a go.mod among a test's data is no module to test, and a workspace that lacks the module is off", async () => {
  const files = { 'go.work': 'use ./other\n', 'api/go.mod': '', 'api/testdata/m/go.mod': '' };
  const { recipe } = await plan(files, { testFiles: ['api/testdata/m/m_test.go'] });
  expect(recipe).toMatchObject({ tests: [{ cwd: 'api' }], env: { GOWORK: 'off' } });
});

test('a release after the table is used for a merge after it', async () => {
  const releasesOf = () => Promise.resolve([{ version: '1.27.1', released: '2026-08-20' }]);
  expect((await plan(MODULE, { date: '2026-10-01T00:00:00Z', releasesOf })).recipe.toolchain.version).toBe('1.27');
});

test.each([
  ['flag provided but not defined: -test.timeout', 'toolchain-too-new'],
  ['a.go:3:2: cannot find package "io/fs" in any of:', 'toolchain-too-old'],
  ['a.go:3:2: cannot find package "x.io/far" in any of:', 'missing-dependency'],
  ['web/a.go:5:12: pattern all:dist: no matching files found', 'needs-build'],
])('%s is %s', (log, cause) => {
  expect(go.diagnose({ at: 'tests', log })).toBe(cause);
});
