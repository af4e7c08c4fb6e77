import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areAlike, findReleases, holdsFix, isLater, tellingLines, versionInName } from '../../../core/image/copies.ts';
import { chooseEcosystem } from '../../../ecosystems/index.ts';
import { python } from '../../../ecosystems/python/index.ts';
import { copySearchOf } from '../../../ecosystems/shared/own-packages.ts';
import { planWith } from '../../../ecosystems/shared/recipe-search.ts';
import { projectOf, type ProjectFiles } from '../../support/projects.ts';

const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, '']));

interface Case {
  base: ProjectFiles;
  fixed: string;
  tested: string;
  /** Each is followed by one of the package's files. */
  releases: string[];
  others: string[];
  file: string;
}

const CASES: Record<string, Case> = {
  npm: {
    base: { 'package.json': { name: '@acme/lib', version: '1.0.0' }, ...empty('index.js') },
    ...{ fixed: 'index.js', tested: 'test/a.test.js', file: '/package.json' },
    releases: ['/opt/npm/node_modules/@acme/lib', '/testbed/node_modules/.pnpm/x/node_modules/@acme/lib'],
    others: ['/testbed/node_modules/lib', '/testbed/node_modules/@acme/lib-extra'],
  },
  'a Python package': {
    base: empty('pyproject.toml', 'src/acme/__init__.py', 'src/acme/core.py'),
    ...{ fixed: 'src/acme/core.py', tested: 'tests/test_a.py', file: '/core.py' },
    releases: ['/opt/venv/site-packages/pip/_vendor/acme', '/opt/pip-25.whl!/pip/_vendor/acme', '/opt/a.whl!/acme'],
    others: ['/opt/venv/site-packages/other/acme'],
  },
  'a Python module': {
    base: empty('setup.py', 'acme.py'),
    ...{ fixed: 'acme.py', tested: 'test_acme.py', file: '' },
    releases: ['/opt/venv/site-packages/acme.py'],
    others: ['/opt/venv/site-packages/other/acme.py'],
  },
  Maven: {
    base: empty('pom.xml', 'src/main/java/org/acme/Lib.java', 'src/main/java/org/acme/io/Reader.java'),
    ...{ fixed: 'src/main/java/org/acme/io/Reader.java', tested: 'src/test/java/ATest.java', file: '/Lib.class' },
    releases: ['/root/.m2/lib-2.0.jar!/org/acme'],
    others: ['/root/.m2/other-2.0.jar!/org/acmeish'],
  },
  Cargo: {
    base: { 'Cargo.toml': '[package]\nname = "acme_json"\nversion = "1.0.0"\n', ...empty('src/lib.rs') },
    ...{ fixed: 'src/lib.rs', tested: 'tests/a.rs', file: '/Cargo.toml' },
    releases: ['/opt/vendor/acme_json-1.2.0'],
    others: ['/opt/vendor/acme_json-derive-1.2.0'],
  },
  Go: {
    base: empty('go.mod', 'parse.go'),
    ...{ fixed: 'parse.go', tested: 'parse_test.go', file: '/parse.go' },
    releases: ['/root/go/pkg/mod/gopkg.in/lib.v2@v2.4.0', '/root/go/pkg/mod/example.com/lib/v3@v3.0.1'],
    others: ['/root/go/pkg/mod/example.com/other@v1.0.0'],
  },
};

test.each(Object.entries(CASES))('releases are known by their place and files: %s', async (_name, given) => {
  const project = projectOf(given.base, { fixFiles: [given.fixed], testFiles: [given.tested] });
  const { packages } = await copySearchOf(chooseEcosystem(project), project);
  const paths = [...given.releases, ...given.others].map((root) => root + given.file);
  expect(packages.flatMap((own) => findReleases(own, paths))).toEqual(given.releases);
});

test.each([
  ['7.7.4', '5.3.0', true],
  ['5.3.0', '5.3.0', false],
  ['2.8', 'rel/lib-2.11.0', false],
  ['2.0.0', '2.0.0-beta.1', true],
  [undefined, '1.0.0', true],
  ['1.0.0', undefined, true],
])('%s is later than %s: %s', (release, base, expected) => {
  expect(isLater(release, base)).toBe(expected);
});

test('a stranger with the same names is told from a release by its text', () => {
  const base = 'package errors\nfunc New(message string) error {\n\treturn &fundamental{msg: message}\n}\n';
  expect(areAlike([{ base, copy: `${base}func Later(message string) error {}\n` }])).toBe(true);
  expect(areAlike([{ base, copy: 'package errors\nfunc New(text string) error {\n}\n' }])).toBe(false);
});

test('a version is read from the name of a jar or a folder', () => {
  expect(['/a/gson-2.10.1.jar', '/a/yaml.v2@v2.4.0', '/a-1.0/idna'].map(versionInName)).toEqual([
    '2.10.1',
    '2.4.0',
    undefined,
  ]);
});

test('a file holds the fix if it has both its lines and those around them, however it is indented', () => {
  const lines = (name: string, least: number) =>
    fc.uniqueArray(fc.nat(), { minLength: least }).map((ns) => ns.map((n) => `const ${name}${n} = compute(${n});`));
  fc.assert(
    fc.property(lines('added', 1), lines('kept', 3), lines('other', 0), (added, kept, other) => {
      const fixed = { path: 'a.js', isSource: true, added, kept };
      const holds = (...parts: string[][]) => holdsFix(fixed, '/b.js', tellingLines(parts.flat().join('\r\n\t ')));
      expect([holds(other, kept, added), holds(other, kept), holds(other, added)]).toEqual([true, false, false]);
    }),
    { seed: 9 },
  );
});

test("the fix's manifests leave the image when an override replaces the installation", async () => {
  const project = projectOf(empty('setup.py'), { testFiles: ['test_a.py'] });
  const parts = { install: [{ run: 'pip install pytest', cwd: '.' }] };
  expect(await planWith(python, project, [], null, { parts, source: 'config file' })).toMatchObject({
    recipe: { dependencies: { install: [...parts.install, { run: 'rm -rf .taskmill' }] } },
  });
});
