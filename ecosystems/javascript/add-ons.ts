// What native add-ons need in order to compile.
import type { Tools } from './test-plan/tools.ts';

/** Up to this Node, npm's node-gyp does not run on Debian's Python 3.11. */
const LAST_WITH_PYTHON_2 = 14;

/** Add-ons that download their libraries ready-made, and otherwise look for the system's, one failure at a time. */
const LIBRARIES = new Map([
  ['canvas', ['libcairo2-dev', 'libgif-dev', 'libjpeg-dev', 'libpango1.0-dev', 'pkg-config']],
  ['sharp', ['libvips-dev', 'pkg-config']],
]);

/** `names` are those of the dependencies that must compile. */
export function addOnTools(node: number, names: string[], hasOwn: boolean): Omit<Tools, 'env'> {
  if (names.length === 0 && !hasOwn) return { systemPackages: [], tools: [] };
  const libraries = names.flatMap((name) => LIBRARIES.get(name) ?? []);
  return node <= LAST_WITH_PYTHON_2
    ? { systemPackages: libraries, tools: ['python=2.7'] }
    : { systemPackages: [...libraries, 'python-is-python3'], tools: [] };
}
