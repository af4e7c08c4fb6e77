import { asOneProgram, diagnoseByLog, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { packageOf } from '../shared/package.ts';
import { lockedBy, planOf, step, testCommand } from '../shared/plan.ts';
import { evidenceOf, finalVersion, VERSION_REPAIRS, type ReleaseLines } from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

/** The versions whose official image is built on Debian 12. */
const LINES: ReleaseLines = [
  { version: '5.10', released: '2024-03-05' },
  { version: '6.0', released: '2024-09-17' },
  { version: '6.1', released: '2025-03-31' },
  { version: '6.2', released: '2025-09-15' },
];

export const swift: Ecosystem = {
  name: 'swift',
  files,
  isTestSource: (path) => path.endsWith('.swift'),
  leastSecondsFor: () => 0.3,
  testUnits: asOneProgram,
  derive,
  diagnose: diagnoseByLog([
    { cause: 'toolchain-too-old', pattern: /is using Swift tools version [\d.]+ but the installed version is/ },
    {
      cause: 'toolchain-unavailable',
      pattern: /no such module '(UIKit|AppKit|SwiftUI|Combine|Cocoa|Darwin|Core[A-Z]\w+)'/,
    },
    { cause: 'unreachable-download', pattern: /Failed to clone repository/ },
    { cause: 'compile-error', pattern: /\.swift:\d+:\d+: error/ },
  ]),
  // What is unavailable is one of Apple's frameworks, which no version has on Linux.
  repairs: { ...VERSION_REPAIRS, 'toolchain-unavailable': [] },
};

async function derive(project: Project, repairs: readonly string[], given: Given) {
  const pack = await packageOf(project, files.manifests);
  const least = { version: /swift-tools-version:\s*(\d+\.\d+)/.exec(pack.withFix)?.[1], source: pack.path };
  const derived = await chooseVersion(project, LINES, { names: ['swift'], least });
  const choice = finalVersion(LINES, derived, repairs, given.toolchainVersion);
  const { version } = choice;

  return planOf({
    ecosystem: 'swift',
    toolchain: { name: 'swift', version, image: `swift:${version}-bookworm`, setup: [] },
    ...lockedBy(project, pack.at('Package.resolved')),
    prepare: [step('swift build --build-tests', pack.folder)],
    tests: [testCommand('swift-test', ['swift', 'test', '--skip-update'], { cwd: pack.folder })],
    evidence: [evidenceOf('Swift', choice), { choice: 'package', value: pack.folder, source: pack.path }],
  });
}
