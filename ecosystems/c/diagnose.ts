import { diagnoseByLog, type Ecosystem } from '../ecosystem.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  'toolchain-too-old': ['newer-build-system', 'other-build-system'],
  'toolchain-too-new': ['old-dialect', 'older-toolchain', 'touched-tests', 'other-build-system'],
  'unreachable-download': ['system-dependencies', 'other-build-system'],
  'warnings-as-errors': ['allow-warnings'],
  'compile-error': [
    'touched-tests',
    'plain-autoreconf',
    'shared-libraries',
    'c++17',
    'other-build-system',
    'old-dialect',
    'older-toolchain',
  ],
  'missing-system-package': ['other-build-system'],
  'tests-not-run': ['c++17', 'other-build-system'],
  'no-passing-tests': ['other-build-system', 'shared-libraries'],
};

export const diagnose = diagnoseByLog([
  {
    cause: 'toolchain-too-old',
    pattern:
      /CMake [\d.]+ or higher is required|Meson version is [\d.]+ but project requires|unrecognized command.line option/,
  },
  {
    cause: 'unreachable-download',
    pattern: /Failed to clone repository|Each download failed|Could not resolve host|could not get https?:/,
  },
  { cause: 'warnings-as-errors', pattern: /\[-Werror[=,\]]|warnings being treated as errors/ },
  {
    cause: 'toolchain-too-new',
    pattern:
      /multiple definition of|\[-fpermissive\]|did you forget to .#include|.numeric_limits. is not a member|SIGSTKSZ|altStackMem|C\+\+17 does not allow|.u?int\d+_t. (does not name|has not been|was not)/,
  },
  { cause: 'compile-error', pattern: /^FAILED: |: error: |^make.*\*\*\*.*\.l?o\]/m },
]);
