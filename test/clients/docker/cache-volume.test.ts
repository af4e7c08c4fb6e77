import { expect, onTestFinished, test } from 'vitest';
import { cacheVolume, releaseCacheVolumes } from '../../../clients/docker/cache-volume.ts';
import { dockerSandbox } from '../../../clients/docker/index.ts';
import { sweepContainers } from '../../../clients/docker/owners.ts';
import { ensureLayer } from '../../../clients/sandbox/layers.ts';
import { Config } from '../../../core/domain/collections/config.ts';
import type { LayerName } from '../../../core/image/layers.ts';
import { docker, inImage, testEngine } from '../../support/services.ts';
import { uniqueName } from '../../support/taskmill.ts';

const engine = await testEngine();

const PACKAGES = '/tmp/npm/_cacache/content-v2';
/** It says which package an address stands for, and npm cannot check that. */
const INDEX = '/tmp/npm/_cacache/index-v5';

/** Gives what the build found in npm's cache, to whose packages and index it then adds a file. */
async function build(name: LayerName, repositoryId: number, file: string) {
  const add = `mkdir -p ${PACKAGES} ${INDEX} && echo "found: $(find ${PACKAGES}/ ${INDEX} -type f -printf %f)." && touch ${PACKAGES}/${file} ${INDEX}/${file}`;
  const instructions = [{ kind: 'run' as const, command: `${add} && find /tmp -mindepth 1 -delete` }];
  const layer = { name, tag: `taskmill/${name}:${uniqueName('test')}`, parent: engine.baseImage, instructions };
  const options = { limits: Config.parse({}).environment, signal: new AbortController().signal, repositoryId };
  const { log } = await ensureLayer(dockerSandbox(engine), layer, options);
  onTestFinished(async () => {
    await docker('rmi', layer.tag);
  });
  return { tag: layer.tag, found: /^found: (.*)\.$/m.exec(log)?.[1] };
}

test("npm's packages, and not its index, reach the same repository's next dependency layer, and no image, toolchain or other repository", async () => {
  await build('dependencies', 1, 'first.download');
  const second = await build('dependencies', 1, 'second.download');
  expect(second.found).toBe('first.download');
  expect(await inImage(second.tag, 'find / -xdev -name "*.download"')).toBe('');
  expect((await build('dependencies', 2, 'other.download')).found).toBe('');
  expect((await build('toolchain', 1, 'tool.download')).found).toBe('');

  const volume = cacheVolume(1);
  await sweepContainers(engine);
  expect(await docker('volume', 'ls', '--quiet')).toContain(volume);
  releaseCacheVolumes();
  await sweepContainers(engine);
  expect(await docker('volume', 'ls', '--quiet')).not.toContain(volume);
});
