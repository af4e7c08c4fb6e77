import { diagnoseByLog, type Ecosystem } from '../ecosystem.ts';
import { NEWER, OLDER } from '../shared/release-lines.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': NEWER,
  'toolchain-too-new': OLDER,
  'lockfile-out-of-sync': ['fetch-imports'],
  'integrity-mismatch': ['fetch-imports'],
  'package-not-found': ['fetch-imports', 'newer-toolchain'],
  'unreachable-download': ['fetch-imports'],
  'compile-error': ['newer-toolchain', 'older-toolchain'],
  'no-passing-tests': ['newer-toolchain', 'older-toolchain'],
  unknown: ['fetch-imports', 'newer-toolchain'],
};

export const diagnose = diagnoseByLog([
  {
    cause: 'toolchain-too-old',
    pattern:
      /requires go ?>= ?1\.|module requires Go 1|unknown directive|invalid go version|is not in (GOROOT|std)|requires go1\.\d+ or later/,
  },
  { cause: 'toolchain-too-new', pattern: /can't be built on Go 1|invalid reference to|relocation target runtime\./ },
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
  { cause: 'compile-error', pattern: /\[build failed\]/ },
]);
