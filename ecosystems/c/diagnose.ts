import { captures } from '../../core/util/text.ts';
import { diagnoseByLog, type Ecosystem, type Failure } from '../ecosystem.ts';
import { OTHER_TEST_COMMAND } from './harness/index.ts';
import { linkCheckRepairs } from './link-check.ts';
import { SYSTEM_DEPENDENCIES } from './stand-ins/index.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  'toolchain-too-old': ['newer-build-system', 'other-build-system'],
  'toolchain-too-new': ['old-dialect', 'older-toolchain', 'touched-tests', 'other-build-system'],
  'unreachable-download': ['unbundled', 'other-build-system'],
  'warnings-as-errors': ['allow-warnings'],
  'configure-error': ['plain-autoreconf', 'unbundled', 'other-build-system', 'newer-build-system'],
  'compile-error': ['touched-tests', 'build-first', 'shared-libraries', 'other-build-system', 'old-dialect'],
  'missing-system-package': ['touched-tests', 'other-build-system'],
  'build-timeout': ['touched-tests'],
  'tests-not-run': ['build-first', OTHER_TEST_COMMAND, 'other-build-system'],
  'no-passing-tests': [OTHER_TEST_COMMAND, 'build-first', 'other-build-system', 'shared-libraries'],
  'own-tests-fail': [OTHER_TEST_COMMAND, 'build-first', 'other-build-system'],
};

const NOT_DOWNLOADED =
  /Failed to clone repository|Each download failed|Could(n't| not) resolve host|could not get https?:|does not contain a CMakeLists\.txt|No download info given for|Git command failed|git submodule update|(Download|Build) step for \S+ failed/;
const NEEDS_NEWER_STANDARD =
  /only available (from|with) .*[cC]\+\+ ?(1[47])|requires? (at least )?C\+\+ ?1[47]|C\+\+ versions less than C\+\+1[47]/;

export const diagnose = diagnoseByLog([
  {
    cause: 'toolchain-too-old',
    pattern:
      /CMake [\d.]+ or higher is required|Meson version is [\d.]+ but project requires|error: unrecognized command.line option/,
  },
  { cause: 'unreachable-download', pattern: NOT_DOWNLOADED },
  { cause: 'warnings-as-errors', pattern: /\[-Werror[=,\]]|warnings being treated as errors/ },
  // No other compiler or dialect would help a build that stops before it compiles, or that misses a file.
  {
    cause: 'missing-system-package',
    pattern:
      /(CMake Error.*\n|configure: error|meson\.build:\d+:\d+: ERROR)[^]{0,400}?(not (be )?f[io]u?nd|NOTFOUND|missing|is required|not met|please install|unable to (find|locate))|fatal error: \S+: No such file|cannot find -l/i,
  },
  {
    cause: 'configure-error',
    pattern:
      /Configuring incomplete|CMake Generate step failed|configure(\.ac:\d+)?: error|meson\.build:\d+:\d+: ERROR|autoreconf: error|syntax error near unexpected/,
  },
  {
    cause: 'toolchain-too-new',
    pattern:
      /multiple definition of|\[-fpermissive\]|did you forget to .#include|.numeric_limits. is not a member|SIGSTKSZ|altStackMem|C\+\+17 does not allow|.u?int\d+_t. (does not name|has not been|was not)/,
  },
  { cause: 'compile-error', pattern: /^FAILED: |: error: |^make.*\*\*\*.*\.l?o\]/m },
]);

export function suggest({ at, log }: Failure): string[] {
  // A harness runs on Debian's Python.
  const modules = captures(log, /No module named '([a-z][a-z0-9_]*)'/g);
  return [
    ...(at !== 'tests' && NOT_DOWNLOADED.test(log) ? [SYSTEM_DEPENDENCIES] : []),
    ...linkCheckRepairs(log),
    ...(NEEDS_NEWER_STANDARD.test(log) ? ['c++17'] : []),
    ...modules.map((name) => `install python3-${name.replaceAll('_', '-')}`),
  ];
}
