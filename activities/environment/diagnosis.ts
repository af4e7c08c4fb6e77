import type { Layer } from '../../core/dockerfile.ts';
import type { Ecosystem } from '../../core/ecosystems/ecosystem.ts';
import { Fault } from '../../core/errors.ts';
import { lastLines, oneLine } from '../../core/text.ts';
import type { Cause } from '../../core/vocabulary.ts';
import { runContainer } from '../docker/container.ts';
import type { Workbench } from '../workbench.ts';
import type { FailedLayer } from './images.ts';

const NO_SUCH_TOOLCHAIN = /does not exist \(perhaps a typo|nothing provides|Could not solve for environment/;
const NO_SUCH_SYSTEM_PACKAGE = /Unable to locate package|has no installation candidate/;
const INDEX_NOT_FETCHED = /Failed to fetch|Failed to retrieve repodata|Download error|Subdir .* not loaded/;

/** The cause of a failed build. Throws a fault instead if the registries, and not the recipe, are to blame. */
export async function diagnoseBuild(
  bench: Workbench,
  ecosystem: Ecosystem,
  layers: readonly Layer[],
  { layer, outcome, log }: FailedLayer,
): Promise<Cause> {
  const failedStep = log.slice([...log.matchAll(/^Step \d+\/\d+ : /gm)].at(-1)?.index);
  const output = failedStep.slice(failedStep.indexOf('\n') + 1);
  const fault = (text: string) =>
    new Fault('registry-error', `the ${layer.name} layer could not get its packages: ${oneLine(lastLines(text, 6))}`);

  const isOurStep = /^Step .*(micromamba create|apt-get install)/.test(failedStep);
  if (layer.name === 'root' || (isOurStep && INDEX_NOT_FETCHED.test(output))) throw fault(output);
  if (isOurStep && NO_SUCH_TOOLCHAIN.test(output)) return 'toolchain-unavailable';
  if (isOurStep && NO_SUCH_SYSTEM_PACKAGE.test(output)) return 'system-package-unavailable';

  const cause = outcome === 'timeout' ? 'build-timeout' : ecosystem.diagnose({ at: layer.name, log: output });
  if (cause === 'registry-error' || (layer.name === 'toolchain' && cause !== 'toolchain-unavailable'))
    throw fault(output);
  const toolchain = layers.find(({ name }) => name === 'toolchain');
  if (toolchain && layer.name === 'dependencies') {
    const limits = { ...bench.config.tests, timeoutSeconds: 120 };
    const command = ['bash', '-c', ecosystem.registryCheck];
    const check = await runContainer(
      bench.engine,
      { image: toolchain.tag, command, network: 'build', limits },
      bench.signal,
    );
    if (check.exitCode !== 0) throw fault(check.log);
  }
  return cause;
}
