// Conda's environment.yml. Its packages are taken from PyPI, where they have dates.
import { posix } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { lenient, readData, type Tree } from '../../../core/util/tree.ts';
import { readLines, type Listed } from '../requirements.ts';

const ENVIRONMENT =
  /^((\.?ci|conda|devtools|continuous_integration|requirements|tests?|etc|\.github)\/([\w.-]+\/)?)?[\w.-]*(env|conda)[^/]*\.ya?ml$/;
const FOR_OTHER_USE = /doc|rtd|binder|lint|min|upstream|nightly|win|osx|mac|gpu|cuda|build/;

const Environment = z.object({
  dependencies: z.array(lenient(z.union([z.string(), z.object({ pip: z.array(z.string()) })]))),
});

/** Where conda's name is not PyPI's. */
const RENAMED: Record<string, string | undefined> = {
  'msgpack-python': 'msgpack',
  opencv: 'opencv-python-headless',
  'py-opencv': 'opencv-python-headless',
  pyqt: 'pyqt5',
  pytables: 'tables',
  'python-blosc': 'blosc',
  'python-graphviz': 'graphviz',
  'python-kaleido': 'kaleido',
  pytorch: 'torch',
  'pytorch-cpu': 'torch',
  'redis-py': 'redis',
  ruamel_yaml: 'ruamel.yaml',
};

/** Compilers, programs and C libraries. What PyPI has under such a name is something else. */
const NOT_PYTHON =
  /^(_.*|lib(?!rosa|cst|pysal|sass).*|r-.*|xorg-.*|conda.*|anaconda.*|mamba|cuda.*|cudnn|cpuonly|.*compilers?|g(cc|xx|fortran).*|clang.*|.*mkl.*|intel-.*|(open)?blas|(open)?mpi(ch)?|python(_abi)?|pip|setuptools|wheel|make|pkg-config|git|curl|nodejs|openjdk|pandoc|graphviz|ffmpeg|hdf[45]|geos|proj4?|boost(-cpp)?|eigen|qt|tk|xz|zlib|zstd|bzip2|openssl|ncurses|readline|sqlite|ca-certificates|ld_impl.*|icu|jpeg|freetype|fontconfig|glib|dbus|expat|pcre|yaml|zeromq)$/;

export interface CondaEnvironment extends Listed {
  source: string;
  python?: string;
}

export async function readCondaEnvironment(tree: Tree, folder: string): Promise<CondaEnvironment | undefined> {
  const rank = (path: string) => (/test|dev|ci/.test(path) ? 0 : 1);
  const sources = tree.paths
    .filter((path) => [posix.relative(folder, path), path].some((name) => ENVIRONMENT.test(name)))
    .filter((path) => !FOR_OTHER_USE.test(posix.basename(path)))
    .sort((a, b) => rank(a) - rank(b) || a.length - b.length);
  const parse = (text: string): unknown => parseYaml(text, { schema: 'failsafe', logLevel: 'error' });
  for (const source of sources) {
    const entries = (await readData(tree, source, parse, Environment))?.dependencies;
    if (!entries) continue;
    const specs = entries.flatMap((entry) => (typeof entry === 'string' ? entry.replace(/.*::/, '') : []));
    const fromPip = entries.flatMap((entry) => (typeof entry === 'object' ? entry.pip : []));
    const lines = [...specs.flatMap(toRequirement), ...fromPip];
    const python = /^python\s*=*\s*(\d\.\d+)/m.exec(specs.join('\n'))?.[1];
    return { source, python, ...(await readLines(tree, posix.dirname(source), lines.join('\n'))) };
  }
  return undefined;
}

/** In conda, `numpy=1.20` and `numpy 1.20` mean any 1.20, and a build may follow the version. */
function toRequirement(spec: string): string[] {
  const [, name = '', operator = '', version = ''] =
    /^([\w.-]+)\s*([<>=!~]*)\s*((?:[^\s=]|(?<=[<>!])=)*)/.exec(spec.replace(/\s*,\s*/g, ',')) ?? [];
  if (!name || NOT_PYTHON.test(name)) return [];
  const isSeries = ['', '='].includes(operator);
  const versions = isSeries ? `==${version.replace(/\.?\*$/, '')}.*` : operator + version;
  return [(RENAMED[name] ?? name.replace(/-base$/, '')) + (version ? versions : '')];
}
