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

const LOG_PATTERNS: { kind: Need['kind']; pattern: RegExp }[] = [
  { kind: 'header', pattern: /fatal error: '?([\w+./-]+\.(?:h|hh|hpp|hxx))'?:? (?:No such file|file not found)/g },
  { kind: 'header', pattern: /configure: error: .*?\b([\w/-]+\.h)\b/g },
  { kind: 'library', pattern: /(?:cannot find|unable to find library) -l([\w+.-]+)/g },
  { kind: 'library', pattern: /ERROR: C(?:\+\+)? shared or static library '([\w+.-]+)' not found/g },
  { kind: 'library', pattern: /configure: error: .*?\blib([a-z][\w+-]+)\b.*(?:not found|required|missing)/gi },
  { kind: 'shared-library', pattern: /(lib[\w+.-]+\.so[\d.]*): cannot open shared object file/g },
  {
    kind: 'pkg-config',
    pattern: /(?:No package '|Package '?)([\w+.-]+)(?:' found| was not found in the pkg-config|',.* not found)/g,
  },
  { kind: 'pkg-config', pattern: /(?:ERROR: Dependency "|The system library `)([\w+.-]+)["`]/g },
  { kind: 'cmake-package', pattern: /CMake Error.*\n\s+Could NOT find ([\w+-]+)/g },
  {
    kind: 'cmake-package',
    pattern: /CMake Error.*\n(?:.*\n){0,5}?\s*Could not find a package configuration file provided by\s+"([\w+-]+)"/g,
  },
  { kind: 'program', pattern: /([\w+.-]+): (?:command )?not found$/gm },
  { kind: 'program', pattern: /^make(?:\[\d+\])?: ([\w+.-]+): (?:No such file or directory|Command not found)$/gm },
  { kind: 'program', pattern: /env: ['‘]([\w+.-]+)['’]: No such file/g },
  {
    kind: 'program',
    pattern: /(?:exec: "|Can't exec "|Cannot run program "|ERROR: Program '|Could not find `)([\w+.-]+)["'`]/g,
  },
  { kind: 'program', pattern: /is `([\w+.-]+)` not installed/g },
];

/** Names that several packages claim, or that Debian makes only when a package is installed. */
const USUAL: { names: RegExp; packages: string[] }[] = [
  { names: /^(curl(\/.*)?|libcurl)$/i, packages: ['libcurl4-openssl-dev'] },
  { names: /^(openssl\/.*|ssl|crypto|libssl|libcrypto)$|^OpenSSL$/, packages: ['libssl-dev'] },
  { names: /^(z|zlib|zlib\.h)$/i, packages: ['zlib1g-dev'] },
  { names: /^(g(oogle)?(test|mock))(_main|\/.*|\.h)?$/i, packages: ['libgtest-dev', 'libgmock-dev'] },
  {
    names: /^(boost\/.*|Boost)$/,
    packages: ['libboost-dev', 'libboost-filesystem-dev', 'libboost-program-options-dev', 'libboost-test-dev'],
  },
  { names: /^(curses|ncurses)(\.h)?$/i, packages: ['libncurses-dev'] },
  { names: /^(jpeg|jpeglib\.h)$/i, packages: ['libjpeg-dev'] },
  { names: /^(blas|lapack)$/i, packages: ['libopenblas-dev'] },
  { names: /^(pkg-config|PkgConfig)$/, packages: ['pkg-config'] },
  { names: /^(python|PythonInterp)$/, packages: ['python-is-python3'] },
  { names: /^(aclocal|automake)(-[\d.]+)?$/, packages: ['automake'] },
  { names: /^yacc$/, packages: ['bison'] },
  { names: /^lex$/, packages: ['flex'] },
  { names: /^(java|javac)$/, packages: ['default-jdk-headless'] },
];

const MAX_NEEDS = 12;

export function needsIn(log: string): Need[] {
  const needs = LOG_PATTERNS.flatMap(({ kind, pattern }) => captures(log, pattern).map((name) => ({ kind, name })));
  return needs.filter(({ name }) => !name.startsWith('.')).slice(0, MAX_NEEDS);
}

export function usualPackages({ kind, name }: Need): string[] | undefined {
  if (kind === 'program' && name === 'curl') return ['curl'];
  return USUAL.find(({ names }) => names.test(name))?.packages;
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
