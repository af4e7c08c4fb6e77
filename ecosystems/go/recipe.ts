import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { unique, without } from '../../core/util/text.ts';
import { isUnder, nearestWith } from '../../core/util/tree.ts';
import type { Given, Plan, Project } from '../ecosystem.ts';
import { findTestCall, optionValues } from '../shared/ci/test-call.ts';
import { versionsInCi } from '../shared/ci/versions.ts';
import { filesIn, planOf, step, testCommand, type Files } from '../shared/plan.ts';
import {
  atLeast,
  compareVersions,
  evidenceOf,
  finalVersion,
  lineFor,
  lineOn,
  type Choice,
  type ReleaseLines,
} from '../shared/release-lines.ts';
import { importedPackages } from './imports.ts';
import { goVersionsIn, moduleFiles, requirementsIn } from './modules.ts';

/** The list starts with the first version that fetches modules through a proxy. */
const LINES: ReleaseLines = [
  { version: '1.13', released: '2019-09-03' },
  { version: '1.15', released: '2020-08-11' },
  { version: '1.16', released: '2021-02-16' },
  { version: '1.17', released: '2021-08-16' },
  { version: '1.18', released: '2022-03-15' },
  { version: '1.19', released: '2022-08-02' },
  { version: '1.20', released: '2023-02-01' },
  { version: '1.21', released: '2023-08-08' },
  { version: '1.22', released: '2024-02-06' },
  { version: '1.23', released: '2024-08-13' },
  { version: '1.24', released: '2025-02-11' },
  { version: '1.25', released: '2025-08-12' },
  { version: '1.26', released: '2026-02-10' },
];

const CGO = { CC: 'gcc', CXX: 'g++', CGO_ENABLED: '1' };
/** Fills the build cache without linking. With -e, a package that does not compile is left for the run to report. */
const COMPILE = ['go', 'list', '-e', '-export', '-deps'];
/** Go touches each older entry that it uses, which would copy it into every later layer and container. */
const KEEP_FRESH = 'find "$(go env GOCACHE)" -type f ! -newermt 2099-01-01 -exec touch -d 2100-01-01 {} +';

export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan> {
  const { base, merged, testFiles, fixFiles } = project;
  const moduleOf = (files: readonly string[]) =>
    unique(files.flatMap((file) => nearestWith(base, ['go.mod'], file) ?? []));
  const [found = []] = [moduleOf(testFiles), moduleOf(fixFiles)].filter((folders) => folders.length > 0);
  const modules = found.length > 0 ? found.sort() : ['.'];
  const atBase = await moduleFiles(base, modules);
  const withFix = await moduleFiles(merged, modules);
  const version = finalVersion(LINES, await chooseGo(project, withFix), repairs, given.toolchainVersion);

  const ci = await findTestCall(base, ({ words }) => /^(go test|gotestsum)\b/.test(words.join(' ')));
  const tags = optionValues(ci?.words ?? [], '-tags', '--tags').filter((value) => /^\w[\w,]*$/.test(value));
  const flags = tags.slice(0, 1).map((value) => `-tags=${value}`);
  const short = ci?.words.includes('-short') ? ['-short'] : [];

  const isVendored = modules.every((folder) => base.paths.includes(posix.join(folder, 'vendor/modules.txt')));
  // Downloading all that go.mod lists fails on one vanished module, even if nothing imports it.
  const byImports = found.length === 0 || repairs.includes('fetch-imports');
  const isOffline = isVendored && !byImports;
  const added = without(requirementsIn(withFix), requirementsIn(atBase));
  const sets: Record<string, Files> =
    isOffline || byImports ? {} : { base: atBase, ...(added.length > 0 && { fix: withFix }) };
  const GOFLAGS = isOffline ? '-mod=vendor' : byImports && isAtLeast(version, '1.14') ? '-mod=mod' : '';
  const withCgo = Object.entries(CGO).map((variable) => variable.join('='));
  const standardLibrary = `${withCgo.join(' ')} ${compileCommand(['std'])}`;

  async function compileImports(module: string): Promise<string[]> {
    const packages = await importedPackages(project, module, atBase, foldersToTest(project, module, given.only));
    const enter = `cd ${shellWords(posix.join('base', module))}`;
    return packages.length > 0 ? [`${enter} && ${compileCommand([...flags, ...packages])}`] : [];
  }

  return planOf({
    ecosystem: 'go',
    // The `go` package would bring a second C compiler. This one does cgo with Debian's.
    toolchain: { name: 'go-nocgo', version: version.version, setup: [step(standardLibrary)] },
    systemPackages: ci?.systemPackages,
    // Checksums come from go.sum alone, which needs no second service.
    env: {
      ...CGO,
      GO111MODULE: 'on',
      GOSUMDB: 'off',
      GOTOOLCHAIN: 'local',
      ...(GOFLAGS && { GOFLAGS }),
    },
    resolution: found.length > 0 ? 'lockfile' : 'unpinned',
    ...(found.length === 0 && { lockfiles: ['go.mod', 'go.sum'].map((path) => ({ layer: 'task' as const, path })) }),
    files: new Map(Object.entries(sets).flatMap(([name, files]) => [...filesIn(name, files)])),
    install: Object.keys(sets).flatMap((name) =>
      modules.map((folder) => `cd ${shellWords(posix.join(name, folder))} && go mod download`),
    ),
    compile: 'base' in sets ? (await Promise.all(modules.map(compileImports))).flat() : [],
    added: 'fix' in sets ? added : [],
    prepare: [
      ...(found.length > 0
        ? []
        : [
            step(
              `(test -f go.mod || (${shellWords('go', 'mod', 'init', `github.com/${project.name}`)} && go mod tidy))`,
            ),
          ]),
      ...modules.map((folder) =>
        step(compileCommand(['-test', ...flags, ...patternsOf(project, folder, given.only)]), folder),
      ),
    ],
    tests: modules.map((cwd) =>
      testCommand('go-test', ['go', 'test', ...flags, ...short], { targets: ['./...'], cwd, env: ci?.env ?? {} }),
    ),
    testedPackages: modules,
    evidence: [
      evidenceOf('Go', version),
      found.length > 0
        ? { choice: 'modules', value: modules.join(', '), source: 'the go.mod nearest to the touched files' }
        : { choice: 'modules', value: 'one, made up', source: 'there is no go.mod' },
      ...(ci?.evidence ?? []),
    ],
  });
}

function isAtLeast({ version }: Choice, least: string): boolean {
  return compareVersions(version, least) >= 0;
}

function compileCommand(args: string[]): string {
  return `${shellWords(...COMPILE, ...args)} > /dev/null && ${KEEP_FRESH}`;
}

function foldersToTest({ base }: Project, module: string, only: Given['only']): string[] {
  const folders = only?.map((path) => (path.endsWith('.go') ? posix.dirname(path) : path)) ?? [module];
  return unique(folders).filter(
    (folder) => isUnder(folder, module) && base.paths.some((path) => isUnder(path, folder)),
  );
}

function patternsOf(project: Project, module: string, only: Given['only']): string[] {
  return foldersToTest(project, module, only).map((folder) => `./${posix.join(posix.relative(module, folder), '...')}`);
}

async function chooseGo({ base, date }: Project, files: Files): Promise<Choice> {
  const current = lineOn(LINES, date);
  const tested = (await versionsInCi(base, /^go(lang)?([-_]versions?)?$/i))
    .flatMap(({ version, source }) => {
      const minor = /1\.\d+/.exec(version)?.[0];
      return minor ? [{ version: lineFor(LINES, minor), source }] : [];
    })
    .sort((a, b) => compareVersions(a.version, b.version));
  const choice = tested.at(-1) ?? { version: current, source: `the release on ${date.slice(0, 10)}` };
  return goVersionsIn(files).reduce((chosen, needed) => atLeast(LINES, chosen, needed), choice);
}
