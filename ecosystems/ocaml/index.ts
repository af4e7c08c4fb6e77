import { asOneProgram, diagnoseByLog, type Ecosystem } from '../ecosystem.ts';
import { files } from './files.ts';
import { derive } from './recipe.ts';

export const ocaml: Ecosystem = {
  name: 'ocaml',
  files,
  isTestSource: (path) => path.endsWith('.ml'),
  leastSecondsFor: () => 0.1,
  testUnits: asOneProgram,
  derive,
  diagnose: diagnoseByLog([
    { cause: 'missing-dependency', pattern: /Library "[\w.-]+" not found/ },
    { cause: 'peer-conflict', pattern: /No solution found|Package conflict/ },
    { cause: 'compile-error', pattern: /^Error: /m },
  ]),
  repairs: Object.fromEntries(
    ['system-package-unavailable', 'missing-dependency', 'peer-conflict', 'compile-error', 'tests-not-run'].map(
      (cause) => [cause, ['from-registry', 'older-toolchain', 'newer-toolchain']],
    ),
  ),
};
