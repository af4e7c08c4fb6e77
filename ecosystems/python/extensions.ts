// What compiled code needs: that of the project, and that of packages which come without wheels.
import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { escapePattern } from '../../core/util/text.ts';
import { isUnder, readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { nameOf } from './requirement.ts';
import type { Package } from './siblings.ts';

/** Debian's packages for what has no wheel, or loads a library or program that its wheel lacks. */
const FROM_DEBIAN: [RegExp, string[]][] = [
  [/^psycopg2?$/, ['libpq-dev']],
  [/^(mysqlclient|mariadb)$/, ['default-libmysqlclient-dev', 'pkg-config']],
  [/^(python-ldap|pyldap|django-auth-ldap)$/, ['libldap-dev', 'libsasl2-dev']],
  [/^(gssapi|(py)?kerberos|requests-kerberos)$/, ['libkrb5-dev']],
  [/^pycurl$/, ['libcurl4-openssl-dev', 'libssl-dev']],
  [/^(pycairo|cairocffi|cairosvg)$/, ['libcairo2-dev', 'pkg-config']],
  [/^pygobject$/, ['libcairo2-dev', 'libgirepository1.0-dev', 'pkg-config']],
  [/^pygraphviz$/, ['graphviz', 'libgraphviz-dev']],
  [/^python-magic$/, ['libmagic1']],
  [/^pyaudio$/, ['portaudio19-dev']],
  [/^pyodbc$/, ['unixodbc-dev']],
  [/^pyenchant$/, ['libenchant-2-2']],
  [/^mpi4py$/, ['libopenmpi-dev', 'openmpi-bin']],
  [/^opencv-(contrib-)?python$/, ['libgl1', 'libglib2.0-0']],
  [/^(pyqt[56]|pyside[26])$/, ['libdbus-1-3', 'libegl1', 'libfontconfig1', 'libgl1', 'libglib2.0-0', 'libxkbcommon0']],
  [/^(scikit-build(-core)?|meson-python)$/, ['cmake', 'ninja-build', 'pkg-config']],
];

/** Building one of these takes most of a build's time, and seldom works long after its release. */
export const ONLY_WHEELS = ['grpcio', 'llvmlite', 'numpy', 'pandas', 'pyarrow', 'scikit-learn', 'scipy'];

const COMPILED = /\.(c|cc|cpp|cxx|h|hh|hpp|pyx|pxd|pxi|f|f90|rs|tp)$/i;
/** setuptools does not know which sources include these. */
const IF_INCLUDE_CHANGED = `$(git diff --quiet HEAD -- '*.h' '*.hh' '*.hpp' '*.pxi' || echo --force)`;

export function systemPackagesFor(requirements: readonly string[]): string[] {
  const names = requirements.map(nameOf);
  return FROM_DEBIAN.flatMap(([sign, packages]) => (names.some((name) => sign.test(name)) ? packages : []));
}

export function usesRust({ metadata }: Package): boolean {
  return metadata.buildRequires.some((each) => /^(maturin|setuptools-rust)$/.test(nameOf(each)));
}

export function usesCython({ base }: Project, { folder }: Package): boolean {
  return base.paths.some((path) => path.endsWith('.pyx') && isUnder(path, folder));
}

/**
 * The commands that make the C files which setup.py names and git lacks. Such a project runs Cython by hand before a
 * release, so that its users need none.
 */
export async function cythonCommands(tree: Tree, folder: string): Promise<string[]> {
  const script = (await readText(tree, posix.join(folder, 'setup.py'))) ?? '';
  const sources = tree.paths.filter((path) => path.endsWith('.pyx') && isUnder(path, folder));
  return sources.flatMap((source) => {
    const made = ['.c', '.cpp']
      .map((suffix) => source.replace(/\.pyx$/, suffix))
      .find((path) => new RegExp(`["'/]${escapePattern(posix.basename(path))}["']`).test(script));
    if (!made || tree.paths.includes(made)) return [];
    const options = made.endsWith('.cpp') ? ['--cplus'] : [];
    return shellWords('python', '-m', 'cython', ...options, `./${posix.relative(folder, source)}`);
  });
}

/** Undefined unless the fix changes compiled code. The command works with no network. */
export function rebuildCommand({ base, fixFiles }: Project, { folder, metadata }: Package): string | undefined {
  if (!fixFiles.some((file) => COMPILED.test(file))) return undefined;
  const hasScript = base.paths.includes(posix.join(folder, 'setup.py'));
  return hasScript && /^(setuptools|$)/.test(metadata.backend ?? '')
    ? `python setup.py build_ext --inplace ${IF_INCLUDE_CHANGED}`
    : 'CARGO_NET_OFFLINE=true python -m pip install --no-cache-dir --no-index --no-build-isolation --no-deps -e .';
}
