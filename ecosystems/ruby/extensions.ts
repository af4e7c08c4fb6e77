import { posix } from 'node:path';
import { WORKDIR, type Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import type { Project } from '../ecosystem.ts';
import type { Package } from '../shared/package.ts';
import { step } from '../shared/plan.ts';

/**
 * Compiles a gem's C extensions into its `lib`, where rake-compiler puts them. Each run writes the Makefile again, as
 * a patch may add a source.
 */
export function extensionSteps({ base }: Project, pack: Package): Step[] {
  const lib = posix.join(WORKDIR, pack.at('lib'));
  return base.paths
    .filter((path) => path.startsWith(pack.at('ext/')) && posix.basename(path) === 'extconf.rb')
    .map((path) => {
      const install = shellWords('make', '-j2', 'install', `sitearchdir=${lib}`, `sitelibdir=${lib}`);
      return step(`ruby extconf.rb && ${install}`, posix.dirname(path));
    });
}
