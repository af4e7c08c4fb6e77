import { diagnoseByLog, type Ecosystem } from '../ecosystem.ts';
import { files } from './files.ts';
import { planOf } from './plan.ts';

/** For a language with no ecosystem. Its recipe has only this conda-forge package, and a model writes the rest. */
export function bareEcosystem(name: string): Ecosystem {
  return {
    name: 'other',
    files,
    repairs: {},
    isTestSource: () => true,
    leastSecondsFor: () => 0,
    diagnose: diagnoseByLog([]),
    derive(_project, _repairs, { toolchainVersion: version = '' }) {
      const toolchain = { name, version, setup: [] };
      return Promise.resolve(
        planOf({ ecosystem: 'other', toolchain, resolution: 'unpinned', tests: [], evidence: [] }),
      );
    },
  };
}
