// Picks the Debian packages that hold the files which a build missed.
import { captures, escapePattern, unique } from '../../core/util/text.ts';
import type { Need } from './system-needs.ts';

const LIB = 'usr/lib/([^/]+-linux-gnu/)?';

/** Where Debian puts a file of each kind, best first, as patterns for paths from the root. */
const PLACES: Record<Need['kind'], (name: string) => string[]> = {
  header: (name) => [`usr/include/([^/]+-linux-gnu/)?${name}`, `usr/include/[^/]+/${name}`],
  library: (name) => [`${LIB}lib${name}\\.(so|a)`],
  'shared-library': (name) => [`(usr/)?lib/([^/]+-linux-gnu/)?${name}`],
  'pkg-config': (name) => [`(${LIB}|usr/share/)pkgconfig/${name}\\.pc`],
  'cmake-package': (name) => [
    `usr/(lib|share)/.*/${name}-?config\\.cmake`,
    `${LIB}pkgconfig/(lib)?${name}\\.pc`,
    `${LIB}(lib)?${name}\\.so`,
    `usr/include/(${name}/)?${name}\\.h(pp)?`,
    `${LIB}pkgconfig/(lib)?${name}-?[0-9.]+\\.pc`,
    `usr/bin/${name}`,
  ],
  program: (name) => [`(usr/)?s?bin/${name}`],
  'debian-package': (name) => [`usr/share/doc/${name}(/copyright)?`],
  'perl-module': (name) => [`usr/(share/perl5|lib/[^/]+/perl5/[^/]+)/${name}`],
};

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

export function usualPackages({ kind, name }: Need): string[] | undefined {
  if (kind === 'program' && name === 'curl') return ['curl'];
  return USUAL.find(({ names }) => names.test(name))?.packages;
}

/** Patterns for whole paths, to be matched in any letter case. */
export function placesOf({ kind, name }: Need): string[] {
  return PLACES[kind](escapePattern(name));
}

/**
 * The packages for these needs, from lines of Debian's Contents files: a path, and then each holder as
 * `section/package`. Holders of one file conflict, so one that is `installed`, or taken for another need, goes first.
 */
export function packagesFor(needs: readonly Need[], listing: string, installed: readonly string[] = []): string[] {
  const taken = [...installed, ...needs.flatMap((need) => usualPackages(need) ?? [])];
  const chosen = needs.flatMap((need) => {
    const usual = usualPackages(need);
    if (usual) return usual;
    const holders = holdersOf(need, listing);
    const best = holders.find((name) => taken.includes(name)) ?? holders[0];
    if (best) taken.push(best);
    return best ?? [];
  });
  return unique(chosen);
}

/** Those that have the file in the best place. The plain build has the shortest name, and comes first. */
function holdersOf(need: Need, listing: string): string[] {
  const entries = [...listing.matchAll(/^(\S+)\s+(\S+)$/gm)];
  for (const place of placesOf(need).map((pattern) => new RegExp(`^${pattern}$`, 'i'))) {
    const holders = entries.flatMap(([, path = '', names]) =>
      place.test(path) ? captures(names, /\/([a-z0-9][a-z0-9+.-]+)(?:,|$)/g) : [],
    );
    if (holders.length > 0) return holders.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  }
  return [];
}

const NO_SUCH_PACKAGE = /(?:Unable to locate package |Package ')([\w+.-]+)(?:$|' has no installation)/gm;

/**
 * Of the `wanted` packages, those without which apt would install the rest: each that Debian lacks, and one of each two
 * that conflict.
 */
export function uninstallable(log: string, wanted: readonly string[]): string[] {
  const isUsual = (name: string) => USUAL.some(({ packages }) => packages.includes(name));
  const leftOut = captures(log, NO_SUCH_PACKAGE);
  // apt names a package once, and indents its further problems below.
  for (const [, name = '', problems] of log.matchAll(/^ ([\w+.-]+) : (.*(?:\n {2,}\S.*)*)/gm)) {
    for (const other of captures(problems, /(?:Conflicts|Breaks): ([\w+.-]+)/g)) {
      const pair = isUsual(name) ? [other, name] : [name, other];
      if (!pair.some((each) => leftOut.includes(each)))
        leftOut.push(...pair.filter((each) => wanted.includes(each)).slice(0, 1));
    }
  }
  return leftOut;
}
