import { diagnoseByLog, type Ecosystem, type Failure } from '../ecosystem.ts';
import { VERSION_REPAIRS } from '../shared/release-lines.ts';
import { files } from './files.ts';
import { derive } from './recipe.ts';

export const lua: Ecosystem = {
  name: 'lua',
  files,
  isTestSource: (path) => path.endsWith('_spec.lua'),
  leastSecondsFor: () => 0.05,
  derive,
  diagnose: diagnoseByLog([{ cause: 'missing-dependency', pattern: /module '[\w.-]+' not found/ }]),
  suggest: ({ log }: Failure) => (/module 'plenary[\w.]*' not found/.test(log) ? ['add plenary'] : []),
  repairs: {
    ...VERSION_REPAIRS,
    'system-package-unavailable': ['from-registry'],
    'missing-dependency': ['make-rock', 'from-registry'],
    'tests-not-run': ['much-older-toolchain', 'newer-toolchain'],
  },
};
