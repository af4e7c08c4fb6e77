import { expect, onTestFinished, test } from 'vitest';
import { dockerSandbox } from '../../../clients/docker/index.ts';
import { ensureLayer } from '../../../clients/sandbox/layers.ts';
import { Config } from '../../../core/domain/collections/config.ts';
import { layerOn, layersOf, type Layer } from '../../../core/image/layers.ts';
import { docker, inImage, testEngine } from '../../support/services.ts';
import { uniqueName } from '../../support/taskmill.ts';
import { TASK } from '../../support/tasks.ts';

const engine = await testEngine();

async function build(layer: Layer): Promise<string> {
  const options = { limits: Config.parse({}).environment, signal: new AbortController().signal };
  const { outcome, log } = await ensureLayer(dockerSandbox(engine), layer, options);
  expect(outcome, log).toBe('built');
  onTestFinished(async () => {
    await docker('rmi', layer.tag);
  });
  return layer.tag;
}

test("a toolchain's own image is given the base image's micromamba", async () => {
  const image = await build(
    layerOn(engine.baseImage, 'rm "$(command -v micromamba)"', { TOOLCHAIN: uniqueName('own') }),
  );
  expect(await inImage(image, 'micromamba --version')).toContain('command not found');

  const { recipe } = TASK;
  const [first] = layersOf({ ...recipe, toolchain: { ...recipe.toolchain, image } }, 'abc', engine.baseImage);
  const given = await build(first as Layer);
  expect(await inImage(given, 'echo "$TOOLCHAIN" && micromamba --version')).toMatch(/^own.*\n\d+\.\d+/);
});
