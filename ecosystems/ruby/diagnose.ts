import { diagnosing, type Ecosystem } from '../ecosystem.ts';
import { NEWER, OLDER, REPAIRS_BY_AGE } from '../shared/release-lines.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  ...REPAIRS_BY_AGE,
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

export const diagnose = diagnosing([
  [
    'registry-error',
    /Could not (fetch specs from|reach host)|Gem::RemoteFetcher::\w*Error|Net::HTTP(TooManyRequests|ServiceUnavailable)/,
  ],
  ['unreachable-download', /Git error: command/],
  ['toolchain-too-old', /requires [Rr]uby version >|depends on Ruby >/],
  ['toolchain-too-new', /requires [Rr]uby version [<~]|undefined method [`'](exists\?|untaint|tainted\?)'/],
  ['install-script', /Failed to build gem native extension/],
  ['peer-conflict', /[Cc]ould not find compatible versions/],
  [
    'package-not-found',
    /Could not find (a valid )?gem '|Could not find .* in (locally installed gems|any of the sources)/,
  ],
  ['invalid-manifest', /There was an error (parsing|while loading) `/],
  ['missing-dependency', /cannot load such file --/],
]);
