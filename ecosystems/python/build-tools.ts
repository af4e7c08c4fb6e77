// The project is built without isolation, so what builds it is installed with everything else.
import { nameOf, unpinned } from './requirement.ts';
import type { Package } from './siblings.ts';

/** Build tools are never older than this, when all common ones could install a project in place. */
export const EDITABLE_SINCE = '2022-09-01T00:00:00.000Z';

/** What a backend asks for only once it is called. */
const ALSO_NEEDED: Record<string, string[] | undefined> = {
  hatchling: ['editables'],
  'pdm-backend': ['editables'],
  'pdm-pep517': ['editables'],
  'scikit-build-core': ['scikit-build-core[pyproject]'],
};

export function isBackend(name: string): boolean {
  return /^(pip|setuptools|wheel|poetry(-core)?|flit(-core)?|hatchling|editables|pdm-\w+)$/.test(name);
}

export function buildToolsOf(packages: readonly Package[], requirements: readonly string[]): string[] {
  const required = new Set(requirements.map(nameOf));
  const declared = packages.flatMap(({ metadata }) => [
    ...metadata.buildRequires,
    ...(metadata.isPoetry ? ['poetry'] : []),
  ]);
  const tools = declared.flatMap((each) => {
    const name = nameOf(each);
    // Their versions are left open, as old ones cannot install a project in place.
    if (isBackend(name)) return [name.replace(/^(poetry|flit)$/, '$1-core'), ...(ALSO_NEEDED[name] ?? [])];
    // Wheels are built against the oldest NumPy, but the tests need the usual one.
    if (name === 'oldest-supported-numpy') return ['numpy'];
    return [required.has(name) ? unpinned(each) : each, ...(ALSO_NEEDED[name] ?? [])];
  });
  return ['pip', 'setuptools', 'wheel', ...tools];
}
