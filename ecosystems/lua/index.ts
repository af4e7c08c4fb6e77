import { diagnosing, type Ecosystem, type Failure } from '../ecosystem.ts';
import { REPAIRS_BY_AGE } from '../shared/release-lines.ts';
import { files } from './files.ts';
import { derive } from './recipe.ts';

export const lua: Ecosystem = {
  name: 'lua',
  files,
  isTestSource: (path) => path.endsWith('_spec.lua'),
  leastSecondsFor: () => 0.05,
  derive,
  diagnose: diagnosing([['missing-dependency', /module '[\w.-]+' not found/]]),
  suggest: ({ log }: Failure) => (/module 'plenary[\w.]*' not found/.test(log) ? ['add plenary'] : []),
  repairs: {
    ...REPAIRS_BY_AGE,
    'system-package-unavailable': ['from-registry'],
    'missing-dependency': ['make-rock', 'from-registry'],
    'tests-not-run': ['much-older-toolchain', 'newer-toolchain'],
  },
};
