import { describe, expect, test } from 'vitest';
import { minStarsFor } from '../../core/domain/files/supported-languages.ts';
import { dockerfileOf, portableDockerfileOf } from '../../core/image/dockerfile.ts';
import { layersOf } from '../../core/image/layers.ts';
import { chooseVersion } from '../../ecosystems/shared/toolchain-version.ts';
import { EXAMPLES, projectOfExample } from '../support/examples/index.ts';
import { planOf, projectOf, stagedText, type ProjectFiles } from '../support/projects.ts';

const examples = new Map(EXAMPLES);

/** An example, with other files at its base and in its fix. */
function varied(name: string, files: Record<string, string> = {}, change: Record<string, string> = {}) {
  const example = examples.get(name)!;
  return projectOfExample({
    ...example,
    files: { ...example.files, ...files },
    change: { ...example.change, ...change },
  });
}

async function dockerfile(project: ReturnType<typeof varied>, ...repairs: string[]): Promise<string> {
  return dockerfileOf((await planOf(project, repairs)).recipe, 'abc', 'base');
}

test("a small community has a lower threshold of stars, and the user's holds for all", () => {
  expect(['go', 'ocaml', 'constructor', null].map((name) => minStarsFor(name, {}))).toEqual([500, 25, 500, 500]);
  expect(['go', 'ocaml'].map((name) => minStarsFor(name, { minStars: 0 }))).toEqual([0, 0]);
});

describe("a toolchain's version", () => {
  const lines = [
    { version: '1.6', released: '2021-01-01' },
    { version: '1.8', released: '2022-01-01' },
    { version: '1.10', released: '2024-01-01' },
    { version: '1.12', released: '2026-01-01' },
  ] as const;
  const ci = (versions: string) => ({
    '.github/workflows/ci.yml': `jobs: { test: { strategy: { matrix: { tool-version: [${versions}] } } } }`,
  });

  test.each<[string, ProjectFiles, string | undefined, string]>([
    ['is that of the day', {}, undefined, '1.10'],
    ['is pinned', { '.tool-versions': 'other 1.6\ntool 1.8.5-otp\n', ...ci('1.6') }, undefined, '1.8'],
    ['is the newest in CI that was out', ci("1.6, '1.7', 1.12, nightly"), undefined, '1.8'],
    ['floats', ci("'1'"), undefined, '1.10'],
    ['is raised to what the manifest needs', ci('1.6'), '1.9', '1.10'],
  ])('%s', async (_name, files, version, expected) => {
    const chosen = await chooseVersion(projectOf(files), lines, { names: ['tool'], least: { version } });
    expect(chosen.version).toBe(expected);
  });
});

test.each([
  ['busted', 'dpkg --purge --force-depends lua-numbers'],
  ['tasty', 'dpkg --purge --force-depends libghc-numbers-dev'],
  ['alcotest', 'dpkg --purge --force-depends libnumbers-ocaml-dev'],
  ['testthat', 'rm -rf /opt/toolchain/lib/R/library/numbers'],
  ['julia', 'rm -rf ~/.julia/{packages,compiled/*}/Numbers'],
])(
  "the step that installs %s's libraries removes any release of the project that they brought",
  async (name, removal) => {
    const { recipe } = await planOf(varied(name));
    expect(recipe.dependencies.install[0]?.run).toContain(` && ${removal}`);
  },
);

test.each([
  ['busted', 'from-registry', 'luarocks --lua-version=5.4 install lpeg'],
  ['tasty', 'from-registry', 'cabal build --enable-tests -O0 --index-state=2024-03-01T00:00:00Z test:unit'],
  ['tasty', 'with-stack', 'stack build --fast --no-run-tests :unit'],
  ['alcotest', 'from-registry', 'opam install --deps-only --with-test .'],
  ['testthat', 'from-registry', '/cran/2020-01-01'],
])('%s, after the repair %s, names its registry and uses it', async (name, repair, command) => {
  const project = varied(name, { 'stack.yaml': 'resolver: lts-20.26\n' });
  expect((await planOf(project)).recipe.registry).toBeUndefined();
  expect((await planOf(project, [repair])).recipe.registry).toMatch(/^https:/);
  expect(await dockerfile(project, repair)).toContain(command);
});

test.each([
  ['{:jason, "~> 1.0"}', true],
  ['{:mox, "~> 1.0", only: [:dev, :test]}', true],
  ['{:plug, github: "a/plug"}', true],
  ['{:docs, "~> 1.0", only: :dev}', false],
  ['{:credo, "~> 1.0", only: :test}', false],
  ['{:decimal, "~> 1.0", optional: true}', true],
])('Mix with %s needs Hex: %s', async (dependency, needed) => {
  const text = await dockerfile(varied('mix', { 'mix.exs': `defp deps, do: [${dependency}]` }));
  expect(text.includes('mix deps.get')).toBe(needed);
});

test('R installs a suggested package only if the tests use it, and flags what the fix adds', async () => {
  const description = 'Package: numbers\nSuggests: sf,\n  withr (>= 2.0), knitr\n';
  const files = { DESCRIPTION: description, 'tests/testthat/helper.R': 'withr::defer()', 'R/a.R': 'sf::st()' };
  const { recipe, flags } = await planOf(varied('testthat', files, { DESCRIPTION: `${description}Imports: Rcpp\n` }));
  expect(recipe.dependencies.install[0]?.run.match(/\br-\w+/g)).toEqual(['r-testthat', 'r-rcpp', 'r-withr']);
  expect(flags).toEqual(['fix-adds-dependencies']);
});

test("Julia's environment has what the tests need, and neither the package nor its version", async () => {
  const files = { 'test/Project.toml': '[deps]\nNumbers = "n"\nAqua = "a"\n[compat]\nAqua = "0.8"\njulia = "1"\n' };
  const text = stagedText(await planOf(varied('julia', files)), 'Project.toml');
  expect(text.match(/^\w+ =/gm)).toEqual(['Aqua =', 'Test =', 'Aqua =']);
});

test('Flutter is turned away by name', async () => {
  const project = varied('dart', { 'pubspec.yaml': 'dependencies:\n  flutter:\n    sdk: flutter\n' });
  await expect(planOf(project)).rejects.toThrow('Flutter is not supported');
});

test("Swift's layers and exported Dockerfile start from its own image", async () => {
  const { recipe } = await planOf(varied('swiftpm'));
  expect(layersOf(recipe, 'abc', 'base')[0]?.parent).toBe('swift:6.0-bookworm');
  expect(portableDockerfileOf(recipe, 'abc', 'base')).toMatch(/^ARG BASE_IMAGE=swift:6.0-bookworm\nFROM \$BASE_IMAGE /);
});
