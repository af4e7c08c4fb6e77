import { diagnoseByLog, type Ecosystem } from '../ecosystem.ts';
import { NEWER, OLDER, VERSION_REPAIRS } from '../shared/release-lines.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  ...VERSION_REPAIRS,
  'toolchain-too-old': ['from-registry', ...NEWER],
  'toolchain-too-new': ['from-registry', ...OLDER],
  'system-package-unavailable': ['from-registry'],
  'package-not-found': ['from-registry'],
  'peer-conflict': ['from-registry', 'newer-toolchain', 'older-toolchain'],
  'missing-dependency': ['from-registry', 'older-toolchain'],
  'install-script': ['older-toolchain', 'newer-toolchain'],
  'tests-not-run': ['from-registry', 'older-toolchain', 'newer-toolchain'],
  'no-passing-tests': ['from-registry', 'older-toolchain', 'newer-toolchain'],
  unknown: ['from-registry'],
};

export const diagnose = diagnoseByLog([
  {
    cause: 'registry-error',
    pattern:
      /Could not (fetch specs from|reach host)|Gem::RemoteFetcher::\w*Error|Net::HTTP(TooManyRequests|ServiceUnavailable)/,
  },
  { cause: 'unreachable-download', pattern: /Git error: command/ },
  { cause: 'toolchain-too-old', pattern: /requires [Rr]uby version >|depends on Ruby >/ },
  {
    cause: 'toolchain-too-new',
    pattern: /requires [Rr]uby version [<~]|undefined method [`'](exists\?|untaint|tainted\?)'/,
  },
  { cause: 'install-script', pattern: /Failed to build gem native extension/ },
  { cause: 'peer-conflict', pattern: /[Cc]ould not find compatible versions/ },
  {
    cause: 'package-not-found',
    pattern: /Could not find (a valid )?gem '|Could not find .* in (locally installed gems|any of the sources)/,
  },
  { cause: 'invalid-manifest', pattern: /There was an error (parsing|while loading) `/ },
  { cause: 'missing-dependency', pattern: /cannot load such file --/ },
]);
