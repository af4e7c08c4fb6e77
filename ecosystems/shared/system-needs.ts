// Reads from a log which files a build missed, and picks the Debian packages that hold them.
import { captures, escapePattern } from '../../core/util/text.ts';

export interface Need {
  kind: keyof typeof PLACES;
  name: string;
}

const LIB = 'usr/lib/([^/]+-linux-gnu/)?';

/** Where Debian puts a file of each kind, best first, as patterns for paths from the root. */
const PLACES = {
  header: (name: string) => [`usr/include/([^/]+-linux-gnu/)?${name}`, `usr/include/[^/]+/${name}`],
  library: (name: string) => [`${LIB}lib${name}\\.(so|a)`],
  'shared-library': (name: string) => [`(usr/)?lib/([^/]+-linux-gnu/)?${name}`],
  'pkg-config': (name: string) => [`(${LIB}|usr/share/)pkgconfig/${name}\\.pc`],
  'cmake-package': (name: string) => [
    `usr/(lib|share)/.*/${name}-?config\\.cmake`,
    `${LIB}pkgconfig/(lib)?${name}\\.pc`,
    `${LIB}lib${name}\\.so`,
    `usr/bin/${name}`,
  ],
  program: (name: string) => [`(usr/)?s?bin/${name}`],
};

const SIGNS: [Need['kind'], RegExp][] = [
  ['header', /fatal error: '?([\w+./-]+\.(?:h|hh|hpp|hxx))'?:? (?:No such file|file not found)/g],
  ['header', /configure: error: .*?\b([\w/-]+\.h)\b/g],
  ['library', /(?:cannot find|unable to find library) -l([\w+.-]+)/g],
  ['library', /ERROR: C(?:\+\+)? shared or static library '([\w+.-]+)' not found/g],
  ['library', /configure: error: .*?\blib([a-z][\w+-]+)\b.*(?:not found|required|missing)/gi],
  ['shared-library', /(lib[\w+.-]+\.so[\d.]*): cannot open shared object file/g],
  ['pkg-config', /(?:No package '|Package '?)([\w+.-]+)(?:' found| was not found in the pkg-config|',.* not found)/g],
  ['pkg-config', /(?:ERROR: Dependency "|The system library `)([\w+.-]+)["`]/g],
  ['cmake-package', /CMake Error.*\n\s+Could NOT find ([\w+-]+)/g],
  [
    'cmake-package',
    /CMake Error.*\n(?:.*\n){0,5}?\s*Could not find a package configuration file provided by\s+"([\w+-]+)"/g,
  ],
  ['program', /([\w+.-]+): (?:command )?not found$/gm],
  ['program', /^make(?:\[\d+\])?: ([\w+.-]+): (?:No such file or directory|Command not found)$/gm],
  ['program', /env: ['‘]([\w+.-]+)['’]: No such file/g],
  ['program', /(?:exec: "|Can't exec "|Cannot run program "|ERROR: Program '|Could not find `)([\w+.-]+)["'`]/g],
  ['program', /is `([\w+.-]+)` not installed/g],
];

/** Names that several packages claim, or that Debian makes only when a package is installed. */
const USUAL: [RegExp, string[]][] = [
  [/^(curl(\/.*)?|libcurl)$/i, ['libcurl4-openssl-dev']],
  [/^(openssl\/.*|ssl|crypto|libssl|libcrypto)$|^OpenSSL$/, ['libssl-dev']],
  [/^(z|zlib|zlib\.h)$/i, ['zlib1g-dev']],
  [/^(g(oogle)?(test|mock))(_main|\/.*|\.h)?$/i, ['libgtest-dev', 'libgmock-dev']],
  [
    /^(boost\/.*|Boost)$/,
    ['libboost-dev', 'libboost-filesystem-dev', 'libboost-program-options-dev', 'libboost-test-dev'],
  ],
  [/^(curses|ncurses)(\.h)?$/i, ['libncurses-dev']],
  [/^(jpeg|jpeglib\.h)$/i, ['libjpeg-dev']],
  [/^(blas|lapack)$/i, ['libopenblas-dev']],
  [/^(pkg-config|PkgConfig)$/, ['pkg-config']],
  [/^(python|PythonInterp)$/, ['python-is-python3']],
  [/^(aclocal|automake)(-[\d.]+)?$/, ['automake']],
  [/^yacc$/, ['bison']],
  [/^lex$/, ['flex']],
  [/^(java|javac)$/, ['default-jdk-headless']],
];

const MAX_NEEDS = 12;

export function needsIn(log: string): Need[] {
  const needs = SIGNS.flatMap(([kind, sign]) => captures(log, sign).map((name) => ({ kind, name })));
  return needs.filter(({ name }) => !name.startsWith('.')).slice(0, MAX_NEEDS);
}

export function usualPackages({ kind, name }: Need): string[] | undefined {
  if (kind === 'program' && name === 'curl') return ['curl'];
  return USUAL.find(([names]) => names.test(name))?.[1];
}

/** Patterns for whole paths, to be matched in any letter case. */
export function placesOf({ kind, name }: Need): string[] {
  return PLACES[kind](escapePattern(name));
}

/** The package for a need, from lines of Debian's Contents files: a path, and then each holder as `section/package`. */
export function bestPackage(need: Need, listing: string): string | undefined {
  const entries = [...listing.matchAll(/^(\S+)\s+(\S+)$/gm)];
  for (const place of placesOf(need).map((pattern) => new RegExp(`^${pattern}$`, 'i'))) {
    const holders = entries.flatMap(([, path = '', names]) =>
      place.test(path) ? captures(names, /\/([a-z0-9][a-z0-9+.-]+)(?:,|$)/g) : [],
    );
    // Of several, the plain build has the shortest name.
    const [best] = holders.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
    if (best) return best;
  }
  return undefined;
}
