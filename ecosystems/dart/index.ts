import { parse } from 'yaml';
import { z } from 'zod';
import { without } from '../../core/util/text.ts';
import { lenient, readData } from '../../core/util/tree.ts';
import { diagnoseByLog, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { packageOf } from '../shared/package.ts';
import { lockedBy, planOf, step, testCommand } from '../shared/plan.ts';
import { evidenceOf, finalVersion, VERSION_REPAIRS, type ReleaseLines } from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

/** conda-forge has no versions between these. 3.11 runs all code since Dart 3.0, so it has the date of 3.0. */
const LINES: ReleaseLines = [
  { version: '2.18', released: '2022-08-30' },
  { version: '3.11', released: '2023-05-10' },
  { version: '3.12', released: '2026-05-18' },
];

const Needs = z.record(z.string(), z.unknown()).catch({});
const Pubspec = z.object({
  environment: lenient(z.object({ sdk: z.string() })),
  dependencies: Needs,
  dev_dependencies: Needs,
});

export const dart: Ecosystem = {
  name: 'dart',
  files,
  isTestSource: (path) => path.endsWith('_test.dart'),
  leastSecondsFor: () => 0.5,
  derive,
  diagnose: diagnoseByLog([
    {
      cause: 'toolchain-too-new',
      pattern: /must be 2\.12\.0 or higher to enable null safety|doesn't support null safety/,
    },
    { cause: 'toolchain-too-old', pattern: /requires SDK version/ },
    { cause: 'package-not-found', pattern: /which doesn't (exist|match any versions)/ },
    { cause: 'peer-conflict', pattern: /version solving failed/ },
  ]),
  repairs: { ...VERSION_REPAIRS, 'peer-conflict': ['newer-toolchain', 'older-toolchain'] },
};

const namesIn = (pubspec: z.infer<typeof Pubspec> | undefined) =>
  Object.keys({ ...pubspec?.dependencies, ...pubspec?.dev_dependencies });

async function derive(project: Project, repairs: readonly string[], given: Given) {
  const pack = await packageOf(project, files.manifests);
  const pubspec = await readData(project.merged, pack.path, parse, Pubspec);
  if (!pubspec) return { cause: 'invalid-manifest', detail: `${pack.path} cannot be read` } as const;
  if (namesIn(pubspec).some((name) => /^flutter(_test)?$/.test(name)))
    return { cause: 'toolchain-unavailable', detail: 'Flutter is not supported' } as const;

  const least = { version: /\d+\.\d+/.exec(pubspec.environment?.sdk ?? '')?.[0], source: pack.path };
  const derived = await chooseVersion(project, LINES, { names: ['dart', 'sdk'], least });
  const choice = finalVersion(LINES, derived, repairs, given.toolchainVersion);
  const added = without(namesIn(pubspec), namesIn(await readData(project.base, pack.path, parse, Pubspec)));

  return planOf({
    ecosystem: 'dart',
    toolchain: { name: 'dart-sdk', version: choice.version, setup: [] },
    registry: 'https://pub.dev/api/packages/test',
    ...lockedBy(project, pack.at('pubspec.lock')),
    files: new Map([['pubspec.yaml', added.length > 0 ? pack.withFix : pack.atBase]]),
    // It fills the cache. A package of the same repository is not there yet.
    compile: ['dart pub get'],
    added,
    prepare: [step('dart pub get', pack.folder)],
    build: [step('dart pub get --offline', pack.folder)],
    tests: [testCommand('dart-test', ['dart', 'test', '--platform=vm'], { cwd: pack.folder })],
    evidence: [evidenceOf('Dart', choice), { choice: 'package', value: pack.folder, source: pack.path }],
  });
}
