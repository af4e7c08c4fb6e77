import { diagnoseByLog, type Ecosystem } from '../ecosystem.ts';
import { NEWER, OLDER } from '../shared/release-lines.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': ['gated-features', 'newer-toolchain', 'nightly', 'much-newer-toolchain'],
  'package-not-found': ['yanked-versions', 'merge-date', 'no-lockfile', 'any-date'],
  'peer-conflict': ['merge-date', 'yanked-versions', 'no-lockfile', 'any-date'],
  'integrity-mismatch': ['no-lockfile'],
  'warnings-as-errors': ['allow-warnings', 'touched-packages'],
  'install-script': ['touched-packages', 'gated-features', 'default-features'],
  'compile-error': [
    'touched-packages',
    'gated-features',
    'all-features',
    'default-features',
    'older-toolchain',
    'newer-toolchain',
  ],
  'tests-not-run': ['all-features'],
  'no-passing-tests': ['all-features'],
  unknown: ['no-lockfile', 'newer-toolchain'],
};

export const diagnose = diagnoseByLog([
  { cause: 'registry-error', pattern: /got (429|5\d\d)|Timeout was reached|Connection reset by peer/ },
  {
    cause: 'toolchain-too-old',
    pattern:
      /requires rustc|is not supported by the following package|feature `edition\d+` is required|older than the `\d+` edition|lock file version|E0554|E0658|namespaced features|this version of Cargo/,
  },
  {
    cause: 'unreachable-download',
    pattern: /failed to (clone into|fetch into|load source for dependency)|Unable to update (https?|ssh)/,
  },
  {
    cause: 'package-not-found',
    pattern: /no matching package|is yanked|failed to select a version for the requirement/,
  },
  { cause: 'peer-conflict', pattern: /failed to select a version for/ },
  { cause: 'integrity-mismatch', pattern: /checksum for .* changed/ },
  { cause: 'invalid-manifest', pattern: /failed to (parse|load) manifest/ },
  { cause: 'warnings-as-errors', pattern: /#!?\[(deny|forbid)\(|`-D [\w-]+`|lint level is defined here/ },
  { cause: 'install-script', pattern: /failed to run custom build command/ },
  { cause: 'compile-error', pattern: /[Cc]ould not compile/ },
]);
