// Reads from a log which files a build missed, and picks the Debian packages that hold them.
import { shellWords } from '../../core/util/shell.ts';
import { captures, escapePattern, unique } from '../../core/util/text.ts';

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
    `${LIB}(lib)?${name}\\.so`,
    `usr/include/(${name}/)?${name}\\.h(pp)?`,
    `${LIB}pkgconfig/(lib)?${name}-?[0-9.]+\\.pc`,
    `usr/bin/${name}`,
  ],
  program: (name: string) => [`(usr/)?s?bin/${name}`],
  'debian-package': (name: string) => [`usr/share/doc/${name}(/copyright)?`],
  'perl-module': (name: string) => [`usr/(share/perl5|lib/[^/]+/perl5/[^/]+)/${name}`],
};

/** Ruby's extensions ask for much that is optional, so only the last check before the end counts. */
const THEN_MKMF_FAILS = String.raw`(?:(?!checking).*\n){0,8}?\*\*\* .*extconf\.rb failed`;

const LOG_PATTERNS: { kind: Need['kind']; pattern: RegExp }[] = [
  { kind: 'header', pattern: /fatal error: '?([\w+./-]+\.(?:h|hh|hpp|hxx))'?:? (?:No such file|file not found)/g },
  { kind: 'header', pattern: /^checking (?:for )?([\w+./-]+\.h(?:pp)?)\b.*\.\.\. no\nconfigure: error/gm },
  { kind: 'header', pattern: /ERROR: C(?:\+\+)? header '([\w+./-]+)' not found/g },
  { kind: 'library', pattern: /^checking for .* in -l([\w+.-]+?)\.\.\. no\nconfigure: error/gm },
  { kind: 'program', pattern: /^checking for ([a-z][\w+-]*)\.\.\. no\nconfigure: error/gm },
  { kind: 'header', pattern: new RegExp(String.raw`^checking for ([\w+./-]+\.h)\.\.\. no\n${THEN_MKMF_FAILS}`, 'gm') },
  {
    kind: 'library',
    pattern: new RegExp(String.raw`^checking for .*-l([\w+.-]+?)\.\.\. no\n${THEN_MKMF_FAILS}`, 'gm'),
  },
  { kind: 'perl-module', pattern: /Can't locate ([\w/]+\.pm) in @INC/g },
  { kind: 'library', pattern: /^(\w+?)_LIB(?:RARY|RARIES)?(?: \(ADVANCED\))?\n +linked by target/gm },
  { kind: 'cmake-package', pattern: /Could NOT find ([\w+-]+).*\n+CMake Error.*\(message\)/g },
  { kind: 'cmake-package', pattern: /links to:\s+([\w+-]+)::[\w+-]+\s+but the target was not found/g },
  { kind: 'library', pattern: /(?:cannot find|unable to find library) -l([\w+.-]+)/g },
  { kind: 'library', pattern: /ERROR: C(?:\+\+)? shared or static library '([\w+.-]+)' not found/g },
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
  // Python has the same error for a file that cannot be opened, so the line before must be that of `subprocess`.
  {
    kind: 'program',
    pattern: /raise child_exception_type\(.*\n.*FileNotFoundError: .*No such file or directory: '([\w+.-]+)'/g,
  },
  { kind: 'program', pattern: /\bspawn(?:Sync)? ([\w+.-]+) ENOENT/g },
  // Rust's build scripts quote the call, which names the library too.
  { kind: 'program', pattern: /(?:Failed to|Could not) run `[^`\n]*(pkg-config)\b/g },
  { kind: 'pkg-config', pattern: /(?:Failed to|Could not) run `[^`\n]*--cflags[\\" ]+(\w[\w+.-]*)/g },
  { kind: 'program', pattern: /(?:Error: |ERROR: )([\w+.-]+) executable not found/g },
];

/** The errors that a project words itself, in CMake, Meson or a configure script. */
const OWN_ERROR =
  /CMake Error.*\(message\):\n((?: .*\n?|\n)+)|(?:configure: error|Problem encountered|^ERROR|^Error): (.*(?:\n .*)*)/gm;
const SAYS_MISSING =
  /\b(not (be )?(found|find|installed|available|locate)|missing|required|requires|install|unable to|can'?t find|cannot find)\b/i;
const NO_NAME =
  '(?!(?:the|an?|any|it|is|was|be|no|not|or|and|of|for|to|this|that|your?|file|path|package|program|tool|version|compiler|support|required|librar(?:y|ies)|headers?|development|dependency|cmake|gcc)\\b)';
const IN_OWN_WORDS: { kind: Need['kind']; pattern: RegExp }[] = [
  { kind: 'debian-package', pattern: /\b([a-z][a-z0-9+.-]+-dev)\b/g },
  { kind: 'header', pattern: /([\w/-]+\.h(?:pp)?)\b/g },
  { kind: 'library', pattern: /\blib(?!rar)([a-z]\w+)(?![\w-]|\.h)/gi },
  {
    kind: 'cmake-package',
    pattern: new RegExp(`\\b(?:find|locate|install|requires?) (?:the )?['"]?${NO_NAME}([a-z][\\w+-]+)`, 'gi'),
  },
  {
    kind: 'cmake-package',
    pattern: new RegExp(
      `\\b${NO_NAME}([a-z][\\w+-]+)['"]? (?:(?:library|headers?|package|is|was|are|could) )*(?:not (?:be )?found|required|missing)`,
      'gi',
    ),
  },
];

const ALSO_SOUGHT = 'The build files look for:';

/**
 * A build system stops at the first library that it misses. This command, run when it does, names all that the build
 * files ask for, so that one repair can bring them.
 */
export function listNeeds(needs: readonly Need[]): string {
  return shellWords('echo', ALSO_SOUGHT, ...unique(needs.map(({ kind, name }) => `${kind}=${name}`)));
}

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
  { names: /^(Python3?|PythonLibs|Python\.h)$/, packages: ['python3-dev'] },
  { names: /^(OpenGL|GL|gl|GL\/glu?\.h)$/, packages: ['libgl-dev', 'libglu1-mesa-dev'] },
  { names: /^(libxml2|libxml-2\.0|libxml\/.*)$/i, packages: ['libxml2-dev'] },
  { names: /^(PostgreSQL|pg_config|libpq-fe\.h)$/, packages: ['libpq-dev'] },
  { names: /^(MySQL|mysql_config|mysqlclient|(mysql\/)?mysql\.h)$/, packages: ['default-libmysqlclient-dev'] },
  { names: /^Protobuf$/i, packages: ['libprotobuf-dev', 'protobuf-compiler'] },
  { names: /^(MPI|mpi\.h|mpicc)$/, packages: ['libopenmpi-dev', 'openmpi-bin'] },
  { names: /^(HDF5|hdf5(\.h)?)$/, packages: ['libhdf5-dev'] },
  { names: /^(Lua|lua(\.h|\.hpp))$/, packages: ['liblua5.3-dev'] },
  { names: /^Eigen3?(\/.*)?$/, packages: ['libeigen3-dev'] },
  { names: /^ICU$/, packages: ['libicu-dev'] },
  { names: /^LLVM$/, packages: ['llvm-dev'] },
  { names: /^OpenCV$/, packages: ['libopencv-dev'] },
  { names: /^(Gettext|Intl)$/, packages: ['gettext'] },
  { names: /^(TCL|tcl\.h)$/, packages: ['tcl-dev'] },
  { names: /^(Tclsh|tclsh[\d.]*)$/, packages: ['tcl'] },
  { names: /^(catch2?|catch2\/catch\.hpp)$/i, packages: ['catch2'] },
  { names: /^(java|javac)$/, packages: ['default-jdk-headless'] },
];

const MAX_NEEDS = 40;

export function needsIn(log: string): Need[] {
  const matching = (patterns: typeof LOG_PATTERNS, text: string) =>
    patterns.flatMap(({ kind, pattern }) => captures(text, pattern).map((name) => ({ kind, name })));
  const errors = [...log.matchAll(OWN_ERROR)].map(([, ofCmake, other]) =>
    (ofCmake ?? other ?? '').replace(/\s+/g, ' '),
  );
  const listed = captures(log, new RegExp(`^${ALSO_SOUGHT} (.*)`, 'gm')).flatMap((line) => [
    ...line.matchAll(/([\w-]+)=(\S+)/g),
  ]);
  const needs = [
    ...matching(LOG_PATTERNS, log),
    ...listed.flatMap(([, kind = '', name = '']) => (isKind(kind) ? { kind, name } : [])),
    ...matching(IN_OWN_WORDS, errors.filter((text) => SAYS_MISSING.test(text)).join('\n')),
  ].filter(({ name }) => !name.startsWith('.'));
  return [...new Map(needs.map((need) => [`${need.kind} ${need.name}`, need])).values()].slice(0, MAX_NEEDS);
}

function isKind(word: string): word is Need['kind'] {
  return Object.hasOwn(PLACES, word);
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
