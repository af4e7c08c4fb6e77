import { asOneProgram, diagnoseByLog, type Ecosystem } from '../ecosystem.ts';
import { files } from './files.ts';
import { derive } from './recipe.ts';

export const haskell: Ecosystem = {
  name: 'haskell',
  files,
  isTestSource: (path) => path.endsWith('.hs'),
  leastSecondsFor: () => 0.5,
  testUnits: asOneProgram,
  derive,
  diagnose: diagnoseByLog([
    { cause: 'peer-conflict', pattern: /Could not resolve dependencies|Encountered missing or private dependencies/ },
    { cause: 'invalid-manifest', pattern: /Unsupported cabal-version|Failed parsing/ },
    { cause: 'compile-error', pattern: /\.hs:\d+:\d+: error/ },
  ]),
  repairs: Object.fromEntries(
    ['system-package-unavailable', 'peer-conflict', 'invalid-manifest', 'compile-error', 'tests-not-run'].map(
      (cause) => [cause, ['from-registry', 'with-stack']],
    ),
  ),
};
