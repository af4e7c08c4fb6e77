import { diagnoseByLog, type Ecosystem } from '../ecosystem.ts';
import { REGISTRY_FAILED } from '../shared/download.ts';
import { NEWER, OLDER } from '../shared/release-lines.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': NEWER,
  'toolchain-too-new': OLDER,
  'lockfile-out-of-sync': ['stand-ins', 'touched-packages'],
  'integrity-mismatch': ['fetch-imports'],
  'package-not-found': ['stand-ins', 'newer-toolchain'],
  'unreachable-download': ['stand-ins'],
  'missing-dependency': ['generate', 'touched-packages'],
  'needs-build': ['generate', 'touched-packages'],
  'build-timeout': ['touched-packages'],
  'build-too-large': ['touched-packages'],
  'compile-error': ['generate', 'touched-packages', 'newer-toolchain', 'older-toolchain'],
  'no-passing-tests': ['touched-packages', 'newer-toolchain', 'older-toolchain'],
  unknown: ['stand-ins', 'newer-toolchain'],
};

export const diagnose = diagnoseByLog([
  {
    cause: 'toolchain-too-old',
    pattern:
      /requires go ?>= ?1\.|module requires Go 1|unknown directive|invalid go version|is not in (GOROOT|std)|cannot find package "[a-z\d/]+"|requires go1\.\d+ or later/,
  },
  {
    cause: 'toolchain-too-new',
    pattern:
      /can't be built on Go 1|invalid reference to|relocation target runtime\.|flag provided but not defined: -test\./,
  },
  { cause: 'needs-build', pattern: /pattern \S+: (no matching files found|cannot embed)/ },
  { cause: 'missing-dependency', pattern: /cannot find package "\S+" in any of/ },
  { cause: 'registry-error', pattern: new RegExp(REGISTRY_FAILED) },
  { cause: 'integrity-mismatch', pattern: /checksum mismatch/ },
  {
    cause: 'lockfile-out-of-sync',
    pattern:
      /missing go\.sum entry|updates to go\.mod needed|inconsistent vendoring|GOPROXY=off|no required module provides/,
  },
  { cause: 'invalid-manifest', pattern: /errors parsing .*go\.(mod|work)/ },
  { cause: 'registry-error', pattern: /reading https?:\S+ (429|5\d\d)|connection reset by peer|TLS handshake timeout/ },
  {
    cause: 'package-not-found',
    pattern: /reading https?:\S+ 4\d\d|unknown revision|invalid version|cannot find (module|package)/,
  },
  { cause: 'unreachable-download', pattern: /git ls-remote|unrecognized import path/ },
  { cause: 'compile-error', pattern: /\[(build|setup) failed\]|running "\S+": / },
]);
