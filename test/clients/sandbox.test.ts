import { describe, expect, test } from 'vitest';
import { ensureLayer } from '../../clients/sandbox/layers.ts';
import { Config } from '../../core/domain/collections/config.ts';
import type { Layer } from '../../core/image/layers.ts';
import { fakeSandbox } from '../support/fake-sandbox.ts';
import { describeSandbox } from '../support/sandbox-contract.ts';

describe('the fake sandbox', () => describeSandbox(fakeSandbox()));

test('a sandbox with no builder uses a layer that exists, and says why it cannot build another', async () => {
  const sandbox = fakeSandbox();
  const options = { limits: Config.parse({}).environment, signal: new AbortController().signal };
  const layer: Layer = { name: 'task', tag: 'taskmill/task:a', parent: sandbox.baseImage, instructions: [] };
  const runOnly = { ...sandbox, builder: undefined };
  await expect(ensureLayer(runOnly, layer, options)).rejects.toThrow(
    /^This sandbox has no image builder, so it cannot build taskmill\/task:a\. Do that on a host with Docker/,
  );
  await ensureLayer(sandbox, layer, options);
  expect(await ensureLayer(runOnly, layer, options)).toMatchObject({ outcome: 'built' });
});
