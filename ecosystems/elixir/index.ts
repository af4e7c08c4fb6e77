import { shellWords } from '../../core/util/shell.ts';
import { diagnoseByLog, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { packageOf } from '../shared/package.ts';
import { lockedBy, planOf, step, testCommand } from '../shared/plan.ts';
import { evidenceOf, finalVersion, VERSION_REPAIRS, type ReleaseLines } from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

const IN_DEBIAN = '1.14';
const LINES: ReleaseLines = [
  { version: IN_DEBIAN, released: '2022-09-01' },
  { version: '1.17', released: '2024-06-12' },
  { version: '1.18', released: '2024-12-19' },
  { version: '1.19', released: '2025-10-16' },
];

const DEPENDENCY = /\{:(\w+),\s*("[~>=<\d]|git(?:hub)?:|path:|in_umbrella:)[^{}]*\}/g;
/** Projects often make these available to the tests, which do not use them. */
const TOOLS = /^(ex_doc|earmark|credo|dialyxir|excoveralls|castore|benchee\w*|inch_ex|mix_test_watch|sobelow|styler)$/;
/** Without this, Mix asks for Hex even if no dependency belongs to the tests. */
const IGNORE_DEPENDENCIES = 'Mix.start(); Mix.ProjectStack.post_config(deps: [])';

export const elixir: Ecosystem = {
  name: 'elixir',
  files,
  isTestSource: (path) => path.endsWith('_test.exs'),
  leastSecondsFor: () => 0.1,
  derive,
  diagnose: diagnoseByLog([
    { cause: 'toolchain-too-old', pattern: /it supports only Elixir|requires Elixir/ },
    { cause: 'lockfile-out-of-sync', pattern: /lock mismatch|the dependency is not (locked|available)/ },
    { cause: 'package-not-found', pattern: /No package with name|Hex dependency resolution failed/ },
    { cause: 'missing-dependency', pattern: /module [\w.]+ is not (loaded|available)|could not find application file/ },
    { cause: 'compile-error', pattern: /Compilation error/ },
  ]),
  repairs: { ...VERSION_REPAIRS, 'missing-dependency': ['newer-toolchain', 'from-registry'] },
};

function isNeeded([declaration, name = '']: RegExpExecArray): boolean {
  const only = /only:\s*(\[[^\]]*\]|~w\S[^,}]*|:\w+)/.exec(declaration)?.[1];
  return only === undefined || (only.includes('test') && !TOOLS.test(name));
}

async function derive(project: Project, repairs: readonly string[], given: Given) {
  const pack = await packageOf(project, files.manifests);
  const least = { version: /elixir:\s*"\D*(\d+\.\d+)/.exec(pack.withFix)?.[1], source: pack.path };
  const derived = await chooseVersion(project, LINES, { names: ['elixir'], least });
  const choice = finalVersion(LINES, derived, repairs, given.toolchainVersion);
  const needsHex = repairs.includes('from-registry') || [...pack.withFix.matchAll(DEPENDENCY)].some(isNeeded);
  const mix = ['elixir', ...(needsHex ? [] : ['-e', IGNORE_DEPENDENCIES]), '-S', 'mix'];
  const fromDebian = { fromDebian: 'elixir', tools: ['erlang-dev', 'erlang-nox'] };

  return planOf({
    ecosystem: 'elixir',
    toolchain: { name: 'elixir', version: choice.version, ...(choice.version === IN_DEBIAN && fromDebian), setup: [] },
    ...(needsHex && { registry: 'https://repo.hex.pm/public_key' }),
    env: { MIX_ENV: 'test' },
    ...lockedBy(project, pack.at('mix.lock')),
    install: needsHex ? ['mix local.hex --force && mix local.rebar --force'] : [],
    // mix.exs is a program that may read any file, so its dependencies can be fetched only beside the source.
    prepare: [step(`${needsHex ? 'mix deps.get --only test && ' : ''}${shellWords(...mix, 'compile')}`, pack.folder)],
    tests: [testCommand('exunit', [...mix, 'test'], { cwd: pack.folder })],
    evidence: [
      evidenceOf('Elixir', choice),
      { choice: 'dependencies', value: needsHex ? 'from Hex' : 'none for the tests', source: pack.path },
    ],
  });
}
