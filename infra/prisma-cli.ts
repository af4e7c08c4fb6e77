import { createRequire } from 'node:module';
import { packageFile } from './package-files.ts';

/** How to run the package's own Prisma with Node, wherever the package is installed. */
export const prismaCli = {
  script: createRequire(import.meta.url).resolve('prisma/build/index.js'),
  options: { cwd: packageFile(), env: { CHECKPOINT_DISABLE: '1', PRISMA_HIDE_UPDATE_MESSAGE: '1', NO_COLOR: '1' } },
};
