// Programs that run while an image is built. Their sources are in each ecosystem's `programs/`.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PRIVATE_NODE_PREFIX } from '../../core/image/recipe.ts';
import type { Files } from './plan.ts';

export const NODE = `${PRIVATE_NODE_PREFIX}/bin/node`;

/** A bundled program, such as `gopath.mjs`, as a file to stage. */
export async function stagedProgram(name: string): Promise<Files> {
  const root = dirname(createRequire(import.meta.url).resolve('taskmill/package.json'));
  return new Map([[name, await readFile(join(root, 'dist/programs', name))]]);
}
