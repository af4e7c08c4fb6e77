import { posix } from 'node:path';
import { TOOLCHAIN_PREFIX } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { captures } from '../../core/util/text.ts';
import { fileIn, foldersAbove, readText } from '../../core/util/tree.ts';
import { asOneProgram, diagnoseByLog, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { packageOf } from '../shared/package.ts';
import { planOf, step, testCommand } from '../shared/plan.ts';
import {
  atLeast,
  compareVersions,
  evidenceOf,
  finalVersion,
  lineFor,
  VERSION_REPAIRS,
  type ReleaseLines,
} from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

const LINES: ReleaseLines = [
  { version: '3.1', released: '2019-12-03' },
  { version: '5.0', released: '2020-11-10' },
  { version: '6.0', released: '2021-11-08' },
  { version: '7.0', released: '2022-11-08' },
  { version: '8.0', released: '2023-11-14' },
  { version: '9.0', released: '2024-11-12' },
  { version: '10.0', released: '2025-11-11' },
];

const DOTNET_ROOT = `${TOOLCHAIN_PREFIX}/lib/dotnet`;

export const fsharp: Ecosystem = {
  name: 'fsharp',
  files,
  isTestSource: (path) => path.endsWith('.fs'),
  leastSecondsFor: () => 0.3,
  testUnits: asOneProgram,
  derive,
  diagnose: diagnoseByLog([
    { cause: 'toolchain-too-old', pattern: /NETSDK1045/ },
    { cause: 'package-not-found', pattern: /error NU110[123]/ },
    { cause: 'compile-error', pattern: /error FS\d+/ },
  ]),
  repairs: VERSION_REPAIRS,
};

async function derive(project: Project, repairs: readonly string[], given: Given) {
  const { base } = project;
  const pack = await packageOf(project, files.manifests);
  const above = (name: string) => foldersAbove(pack.path).flatMap((folder) => fileIn(base, folder, [name]) ?? []);
  const frameworks = captures(
    captures(pack.withFix, /<TargetFrameworks?\b[^>]*>([^<]*)/g).join(';'),
    /\b(net(?:coreapp)?\d+\.\d)(?!-)/g,
  );
  const framework = frameworks.sort(compareVersions).at(-1);

  const [pin = ''] = above('global.json');
  const pinned = /"version"\s*:\s*"(\d+\.\d)/.exec((await readText(base, pin)) ?? '')?.[1];
  const stated = pinned
    ? { version: lineFor(LINES, pinned), source: pin }
    : await chooseVersion(project, LINES, { names: ['dotnet'] });
  const derived = atLeast(LINES, stated, framework ? { version: framework, source: pack.path } : undefined);
  const choice = finalVersion(LINES, derived, repairs, given.toolchainVersion);

  // It names one exact SDK, which conda-forge seldom has.
  const unpin = pin ? [step(shellWords('rm', '-f', '--', pin))] : [];
  const paket = above('paket.dependencies').map((path) =>
    step('dotnet tool restore && dotnet paket restore', posix.dirname(path)),
  );
  const options = [
    `./${posix.basename(pack.path)}`,
    ...(framework ? ['--framework', framework] : []),
    '-p:TreatWarningsAsErrors=false',
  ];

  return planOf({
    ecosystem: 'fsharp',
    toolchain: { name: 'dotnet', version: choice.version, setup: [] },
    registry: 'https://api.nuget.org/v3/index.json',
    env: {
      DOTNET_ROOT,
      DOTNET_ROLL_FORWARD: 'Major',
      DOTNET_CLI_TELEMETRY_OPTOUT: '1',
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    },
    path: [DOTNET_ROOT],
    // NuGet takes the lowest version that is allowed, whatever the date.
    resolution: 'lockfile',
    prepare: [...unpin, ...paket, step(shellWords('dotnet', 'build', ...options), pack.folder)],
    build: unpin,
    tests: [
      testCommand('dotnet-test', ['dotnet', 'test', ...options, '--no-restore'], {
        cwd: pack.folder,
        targets: [posix.basename(pack.path), '.'],
      }),
    ],
    evidence: [
      evidenceOf('.NET SDK', choice),
      { choice: 'test project', value: pack.path, source: 'the touched files' },
    ],
  });
}
