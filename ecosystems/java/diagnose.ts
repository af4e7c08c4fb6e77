import { diagnoseByLog, type Ecosystem, type Failure } from '../ecosystem.ts';
import { NEWER, OLDER } from '../shared/release-lines.ts';
import { failedGoal, failedTasks, missingArtifacts, REGISTRY_ERROR, testsThatNeedJavaFx, wantedJdk } from './logs.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': [...NEWER, 'newer-gradle', 'touched-packages'],
  'toolchain-too-new': [...OLDER, 'touched-packages'],
  'warnings-as-errors': ['allow-warnings', 'older-toolchain'],
  'needs-build': ['package-modules', 'touched-packages'],
  'package-not-found': [
    'touched-packages',
    'declared-repositories',
    'stand-ins',
    'package-modules',
    'other-build-tool',
  ],
  'install-script': ['stand-ins', 'touched-packages', 'older-toolchain'],
  'invalid-manifest': ['stand-ins', 'newer-gradle', 'other-build-tool'],
  'build-timeout': ['touched-packages'],
  'build-too-large': ['touched-packages'],
  unknown: ['touched-packages'],
  'own-tests-fail': ['own-test-set-up', 'older-toolchain'],
  'compile-error': [
    'own-test-set-up',
    'touched-packages',
    'newer-toolchain',
    'older-toolchain',
    'package-modules',
    'newer-gradle',
    'other-build-tool',
  ],
  'tests-not-run': ['own-test-set-up', 'touched-packages'],
  'no-passing-tests': ['own-test-set-up', 'touched-packages', 'older-toolchain', 'newer-toolchain'],
};

const byLog = diagnoseByLog([
  {
    cause: 'toolchain-too-old',
    pattern:
      /invalid (target|source) release|release version (9|\d\d) not supported|invalid flag: --|UnsupportedClassVersionError|compiled by a more recent version|class file has wrong version|requires (at least )?(JVM|Java)|module-info\.java.*expected|Minimum supported Gradle|requires at least Gradle/,
  },
  {
    cause: 'toolchain-too-new',
    pattern:
      /option (1\.)?[5-7] is no longer supported|release version [5-7] not supported|Unsupported class file major|package (javax\.(xml\.bind|annotation)|sun\.\w+) does not exist|does not (export|"opens)|com\.sun\.tools\.javac\.code\.TypeTags|NoSuchFieldError.*JCTree|com\.sun:tools/,
  },
  { cause: 'warnings-as-errors', pattern: /warnings found and -Werror/ },
  { cause: 'needs-build', pattern: /has not been packaged yet|MDEP-(98|187)/ },
  {
    cause: 'registry-error',
    pattern: REGISTRY_ERROR,
  },
  {
    cause: 'package-not-found',
    pattern:
      /Could not (find artifact|resolve|transfer)|Non-resolvable|could not be resolved|was not found in|in offline mode|unresolved dependency|Blocked mirror|insecure protocols/,
  },
  { cause: 'unreachable-download', pattern: /^BUILD FAILED\n(.+\n)*?.*UnknownHostException/m },
  {
    cause: 'invalid-manifest',
    pattern:
      /Non-parseable POM|Malformed POM|A problem occurred (evaluating|configuring)|Script compilation error|Could not compile (build|settings) file/,
  },
  { cause: 'compile-error', pattern: /COMPILATION ERROR|Compilation (fail|error)|Compile failed|startup failed:/ },
]);

export function diagnose(failure: Failure): ReturnType<Ecosystem['diagnose']> {
  const cause = byLog(failure);
  const isPlugin = failedGoal(failure.log) !== undefined || failedTasks(failure.log).length > 0;
  return isPlugin && ['compile-error', 'unknown', 'no-passing-tests'].includes(cause) ? 'install-script' : cause;
}

export function suggest({ log }: Failure): string[] {
  const jdk = wantedJdk(log);
  const missing = missingArtifacts(log);
  // A module's jar of tests, or with any other classifier, is there only once that module is packaged.
  const isUnpackaged = missing.some(({ classifier, version }) => classifier && version.endsWith('-SNAPSHOT'));
  const lacksSnapshot = missing.some(({ version }) => version.endsWith('-SNAPSHOT'));
  return [
    ...(jdk ? [`jdk ${jdk}`] : failedTasks(log).map((path) => `skip-task ${path}`)),
    ...(/Minimum supported Gradle|requires (at least )?Gradle|org\.gradle\.plugin\.api-version' with value/.test(log) &&
    !jdk
      ? ['newer-gradle']
      : []),
    ...testsThatNeedJavaFx(log).map((path) => `without-test ${path}`),
    ...(isUnpackaged ? ['package-modules'] : lacksSnapshot ? ['stand-ins'] : []),
  ];
}
