import { diagnoseByLog, type Ecosystem, type Failure } from '../ecosystem.ts';
import { REGISTRY_FAILED } from '../shared/download.ts';
import { NEWER, OLDER } from '../shared/release-lines.ts';

export const REPAIRS: Ecosystem['repairs'] = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': ['gated-features', ...NEWER],
  'toolchain-too-new': OLDER,
  'unreachable-download': ['registry-releases'],
  'package-not-found': ['nearest-versions', 'no-lockfile'],
  'peer-conflict': ['nearest-versions', 'no-lockfile'],
  'integrity-mismatch': ['no-lockfile'],
  'invalid-manifest': ['newer-toolchain'],
  'warnings-as-errors': ['allow-warnings', 'touched-packages'],
  'install-script': ['touched-packages', 'gated-features', 'default-features', 'no-default-features'],
  'build-timeout': ['touched-packages', 'gated-features'],
  'build-too-large': ['touched-packages', 'gated-features'],
  'compile-error': [
    'touched-packages',
    'gated-features',
    'all-features',
    'default-features',
    'older-toolchain',
    'newer-toolchain',
    'whole-workspace',
  ],
  'tests-not-run': ['all-features'],
  'no-passing-tests': ['all-features'],
  'own-tests-fail': ['process-per-test', 'all-features'],
  unknown: ['no-lockfile', 'newer-toolchain'],
};

/** An error of the compiler with one of these codes, in the code of a dependency. */
const inDependency = (codes: string) => String.raw`^error\[E0(${codes})\].*\n +--> /opt/vendor/`;

export const diagnose = diagnoseByLog([
  {
    cause: 'registry-error',
    pattern: new RegExp(String.raw`got (429|5\d\d)|Timeout was reached|Connection reset by peer|${REGISTRY_FAILED}`),
  },
  {
    cause: 'toolchain-too-old',
    pattern:
      /requires rustc|is not supported by the following package|feature `edition\d+` is required|older than the `\d+` edition|lock file version|E0554|E0658|namespaced features|this version of Cargo/,
  },
  // A released crate compiled in its day. Since then, inference, borrowing, layouts and unstable features have changed.
  {
    cause: 'toolchain-too-new',
    pattern: new RegExp(
      `${inDependency('28[23]|034|50[236]|512|635|642|713|793')}|incompatible with current versions of Rust`,
      'm',
    ),
  },
  { cause: 'toolchain-too-old', pattern: new RegExp(inDependency('015|405|412|425|432|433|599'), 'm') },
  {
    cause: 'unreachable-download',
    pattern: /failed to (clone into|fetch into|load source for dependency)|[Uu]nable to update (https?|ssh|git)/,
  },
  {
    cause: 'package-not-found',
    pattern:
      /no matching package|is yanked|failed to select a version for the requirement|failed to download[^]*got (403|404|410)/,
  },
  { cause: 'peer-conflict', pattern: /failed to select a version for/ },
  { cause: 'integrity-mismatch', pattern: /checksum for .* changed/ },
  { cause: 'invalid-manifest', pattern: /failed to (parse|load) manifest/ },
  // A warning, too, says where its level was set.
  {
    cause: 'warnings-as-errors',
    pattern: /^error: .*\n(?:[ \d.].*\n|note: .*\n)*?.*(#!?\[(deny|forbid)\(|`-D [\w-]+`)/m,
  },
  { cause: 'install-script', pattern: /failed to run custom build command/ },
  { cause: 'compile-error', pattern: /[Cc]ould not compile/ },
]);

/** A crate that the registry does not have at all, or whose folder is missing. */
const ABSENT = [
  /no matching package (?:named|found\s+searched package name:) `([\w-]+)`/,
  /for dependency `([\w-]+)`\s+Caused by:\s+(?:[Uu]nable to update \/|failed to read)/,
];

export function suggest({ log }: Failure): string[] {
  const excludeEachOther =
    /^error.*\bfeatures?\b.*(exclusive|same time|together|only one|exactly one|both)|^error.*(one of|both|exclusive).*\bfeatures\b/im;
  return [
    ...ABSENT.flatMap((pattern) => pattern.exec(log)?.[1] ?? []).map((name) => `drop ${name}`),
    ...(log.includes('E0554') ? ['nightly'] : []),
    ...(excludeEachOther.test(log) ? ['no-default-features'] : []),
  ];
}
