import { readFile } from 'node:fs/promises';
import type { BuildOptions, Plugin } from 'esbuild';

/** Exports carry the bundles, and only through a namespace import can esbuild drop the unused parts of zod. */
export const smallZod: Plugin = {
  name: 'small-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace("import { z } from 'zod'", "import * as z from 'zod'"),
      loader: 'ts',
    }));
  },
};

export const BUNDLE: BuildOptions = { bundle: true, minify: true, platform: 'node', logLevel: 'error' };

/** For the Node of the root image. */
export const OWN_NODE: BuildOptions = {
  ...BUNDLE,
  format: 'esm',
  target: 'node20',
  outExtension: { '.js': '.mjs' },
  banner: { js: 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);' },
  plugins: [smallZod],
};

/** For the project's Node. The target makes the build refuse syntax that Node 4 lacks, such as destructuring. */
export const PROJECT_NODE: BuildOptions = {
  ...BUNDLE,
  format: 'cjs',
  target: 'node4',
  // Node 4 has these in strict mode.
  supported: { 'const-and-let': true, class: true, 'for-of': true, arrow: true, 'object-extensions': true },
  outExtension: { '.js': '.cjs' },
  banner: { js: '"use strict";' },
};
