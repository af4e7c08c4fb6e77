import type { Ecosystem } from '../ecosystem.ts';
import { diagnose, REPAIRS } from './diagnose.ts';
import { files } from './files.ts';
import { ownPackages } from './gems.ts';
import { derive } from './recipe.ts';

export const ruby: Ecosystem = {
  name: 'ruby',
  files,
  isTestSource: (path) => /(_(spec|test)|(^|\/)(tc|test)_(?!helper)[^/]+)\.rb$/.test(path),
  leastSecondsFor: () => 0.05,
  derive,
  ownPackages,
  diagnose,
  repairs: REPAIRS,
};
