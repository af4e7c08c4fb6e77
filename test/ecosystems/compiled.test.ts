import { describe, expect, test } from 'vitest';
import { layersOf } from '../../core/image/layers.ts';
import type { Plan } from '../../ecosystems/ecosystem.ts';
import { go } from '../../ecosystems/go/index.ts';
import { planOf, projectOf, type ProjectFiles } from '../support/projects.ts';

const touching =
  (testFile: string, fixFile: string) =>
  async (files: ProjectFiles, fix: ProjectFiles = {}, repairs: string[] = []) =>
    planOf(projectOf(files, { testFiles: [testFile], fixFiles: [fixFile], fix }), repairs);
const ci = (job: string) => ({ '.github/workflows/ci.yml': `jobs: { test: ${job} }` });

describe('Go', () => {
  const plan = touching('api/a_test.go', 'api/a.go');

  test("CI gives the version and the tags, and go.mod's own version is the least", async () => {
    const job = ci(
      '{ strategy: { matrix: { go: [1.19, 1.20] } }, steps: [{ run: go test -race -tags sqlite ./... }] }',
    );
    const { recipe } = await plan({ 'go.mod': 'go 1.18', ...job });
    expect([recipe.toolchain.version, recipe.tests[0]?.argv]).toEqual(['1.20', ['go', 'test', '-tags=sqlite']]);
    expect((await plan({ 'go.mod': 'go 1.23.1', ...job })).recipe.toolchain.version).toBe('1.23');
  });

  test('what the tests import from other modules is compiled once, for all commits that import the same', async () => {
    const requires = ['used', 'deep', 'tool', 'win', 'near', 'idle'].map((name) => `require x.io/${name} v1.0.0\n`);
    const files = {
      'go.mod': `module a.b/own\n${requires.join('')}replace x.io/near => ./near\n`,
      'api/a_test.go': 'import (\n\t"testing"\n\t"a.b/own/lib"\n\tu "x.io/used/sub" // why\n\t"x.io/near"\n)',
      'api/a_windows.go': 'import "x.io/win"',
      'api/tools.go': '//go:build tools\nimport _ "x.io/tool"',
      'lib/lib.go': 'import "x.io/deep"',
      'lib/lib_test.go': 'import "x.io/idle"',
    };
    const compiledBy = async (base: ProjectFiles, only: string[] | null) => {
      const fix = { 'api/a.go': 'import "x.io/used/new"' };
      const derived = await go.derive(projectOf(base, { testFiles: ['api/a_test.go'], fix }), [], { only });
      const { recipe } = derived as Plan;
      const { tag } = layersOf(recipe, 'abc', 'base').find(({ name }) => name === 'compiled')!;
      return { tag, packages: recipe.dependencies.compile?.[0]?.run.match(/x\.io\S+/g) };
    };
    const narrow = await compiledBy(files, ['api']);
    expect(narrow.packages).toEqual(['x.io/deep', 'x.io/used/sub']);
    expect((await compiledBy(files, null)).packages).toEqual(['x.io/deep', 'x.io/idle', 'x.io/used/sub']);
    expect(await compiledBy({ ...files, 'api/b.go': 'import "x.io/deep"' }, ['api'])).toEqual(narrow);
  });

  test('the module is the one nearest to the touched tests, with those that it replaces', async () => {
    const { recipe } = await plan({
      'go.mod': '',
      'api/go.mod': 'replace a.b/c => ../c\n',
      'c/go.mod': '',
      'd/go.mod': '',
    });
    expect(recipe.tests).toMatchObject([{ cwd: 'api' }]);
    expect(recipe.dependencies.files.map(({ path }) => path)).toEqual([
      '.taskmill/base/api/go.mod',
      '.taskmill/base/c/go.mod',
    ]);
  });
});

describe('Rust', () => {
  const plan = touching('tests/a.rs', 'src/lib.rs');
  const manifest = (rest = '') => ({ 'Cargo.toml': `[package]\nname = "lib"\nversion = "1.0.0"\n${rest}` });

  test('without a lockfile, versions are as of the last change of the manifests', async () => {
    const install = JSON.stringify((await plan(manifest())).recipe.dependencies.install);
    expect(install.replaceAll('\\', '')).toContain('--publish-time=2020-01-01T00:00:00Z');
  });

  test('the features are those of CI and of the touched tests, but none that needs a nightly compiler', async () => {
    const files = {
      ...manifest('[features]\na = []\nb = []\nc = []\nunstable = []'),
      ...ci('{ steps: [{ run: cargo test --features "a unstable" }] }'),
    };
    const { recipe } = await plan(files, { 'tests/a.rs': '#![cfg(feature = "b")]' });
    expect(recipe.tests[0]?.argv.at(-1)).toBe('--features=a,b');
  });

  test('a pinned toolchain wins over the date, and the least supported one over both', async () => {
    const pinned = { 'rust-toolchain.toml': '[toolchain]\nchannel = "1.63.0"' };
    expect((await plan({ ...manifest(), ...pinned })).recipe.toolchain.version).toBe('1.63');
    expect((await plan(manifest('rust-version = "1.80"'))).recipe.toolchain.version).toBe('1.85');
  });
});

describe('Java', () => {
  const plan = touching('core/src/test/java/ATest.java', 'core/src/main/java/A.java');
  const poms = (rest: string) => ({
    'pom.xml': `<project><modules><module>core</module><module>web</module></modules>${rest}</project>`,
    'core/pom.xml': '<project><artifactId>core</artifactId></project>',
    'web/pom.xml': '<project><artifactId>web</artifactId></project>',
  });

  test('where the whole build fails, only the touched module is built, with those that it needs', async () => {
    const { recipe } = await plan(poms(''), {}, ['touched-packages']);
    expect(recipe.tests[0]?.argv.join(' ')).toContain('--projects core --also-make');
  });

  test.each([
    ['1.6', '11'],
    ['1.8', '17'],
    ['21', '21'],
  ])('language level %s gets JDK %s', async (level, jdk) => {
    const { recipe } = await plan(
      poms(`<properties><maven.compiler.source>${level}</maven.compiler.source></properties>`),
    );
    expect(recipe.toolchain.version).toBe(jdk);
  });
});

describe('Make', () => {
  const Makefile = `PROGRAM = unit
.PHONY: test test-unit test-cli
$(PROGRAM): unit.o
\t$(CC) -o $@ $^
test-unit: $(PROGRAM)
\t./$(PROGRAM) --quick
test-cli: tool
\tsh cli.sh
tool:
\t$(MAKE) -C ..
test: test-unit test-cli
`;

  test.each([
    ['tests/unit.c', 'test-unit', 'unit'],
    ['tests/cli.sh', 'test-cli', 'tool'],
  ])('%s is run by %s, once %s is built', async (file, target, program) => {
    const { recipe } = await touching(file, 'lib.c')({ Makefile: '', 'tests/Makefile': Makefile, [file]: '' });
    expect(recipe).toMatchObject({
      prepare: [{ run: `make -j2 ${program}`, cwd: 'tests' }],
      tests: [{ runner: 'program', argv: ['make', target], cwd: 'tests' }],
    });
  });
});
