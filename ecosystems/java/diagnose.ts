import { captures } from '../../core/util/text.ts';
import { diagnoseByLog, type Ecosystem, type Failure } from '../ecosystem.ts';
import { NEWER, OLDER } from '../shared/release-lines.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': [...NEWER, 'newer-gradle', 'touched-packages'],
  'toolchain-too-new': ['touched-packages', ...OLDER],
  'warnings-as-errors': ['allow-warnings', 'older-toolchain'],
  'needs-build': ['package-modules', 'touched-packages'],
  'package-not-found': ['touched-packages', 'package-modules', 'declared-repositories', 'other-build-tool'],
  'build-timeout': ['touched-packages'],
  'build-too-large': ['touched-packages'],
  unknown: ['touched-packages'],
  'compile-error': [
    'touched-packages',
    'newer-toolchain',
    'older-toolchain',
    'package-modules',
    'newer-gradle',
    'other-build-tool',
  ],
  'tests-not-run': ['touched-packages'],
  'no-passing-tests': ['touched-packages', 'older-toolchain', 'newer-toolchain'],
};

export const diagnose = diagnoseByLog([
  {
    cause: 'toolchain-too-old',
    pattern:
      /invalid (target|source) release|release version (9|\d\d) not supported|invalid flag: --|UnsupportedClassVersionError|compiled by a more recent version|class file has wrong version|requires (at least )?(JVM|Java)|module-info\.java.*expected|Minimum supported Gradle/,
  },
  {
    cause: 'toolchain-too-new',
    pattern:
      /option (1\.)?[5-7] is no longer supported|release version [5-7] not supported|Unsupported class file major|package (javax\.(xml\.bind|annotation)|sun\.\w+) does not exist|does not (export|"opens)|com\.sun:tools/,
  },
  { cause: 'warnings-as-errors', pattern: /warnings found and -Werror/ },
  { cause: 'needs-build', pattern: /has not been packaged yet|MDEP-(98|187)/ },
  {
    cause: 'registry-error',
    pattern: /status code: (429|5\d\d)|Received status code (429|5\d\d)|Connection reset|Read timed out/,
  },
  {
    cause: 'package-not-found',
    pattern:
      /Could not (find artifact|resolve|transfer)|Non-resolvable|could not be resolved|was not found in|in offline mode/,
  },
  { cause: 'invalid-manifest', pattern: /Non-parseable POM|Malformed POM/ },
  { cause: 'compile-error', pattern: /COMPILATION ERROR|Compilation (fail|error)/ },
]);

export function suggest({ log }: Failure): string[] {
  const snapshots = captures(log, /(?:artifact|resolved:|,) ([\w.-]+:[\w.-]+:\w+:[\w.-]+-SNAPSHOT)/g);
  return snapshots.map((each) => `release ${each.replace(/:\w+:(?=[^:]+$)/, ':')}`);
}
