import { randomInt } from 'node:crypto';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { releaseCacheVolumes } from '../../../clients/docker/cache-volume.ts';
import { dockerSandbox } from '../../../clients/docker/index.ts';
import { inFolder } from '../../../clients/sandbox/archive.ts';
import { ensureLayer } from '../../../clients/sandbox/layers.ts';
import { Config } from '../../../core/domain/collections/config.ts';
import { layersOf, MANIFESTS_FOLDER } from '../../../core/image/layers.ts';
import { EXAMPLES as GO } from '../../../ecosystems/go/examples.ts';
import { EXAMPLES as RUST } from '../../../ecosystems/rust/examples.ts';
import type { Example } from '../../../ecosystems/shared/example.ts';
import { EXAMPLES_DATE, projectOfExample } from '../../support/examples/index.ts';
import { planOf } from '../../support/projects.ts';
import { docker, inImage, testEngine } from '../../support/services.ts';
import { uniqueName } from '../../support/taskmill.ts';

const sandbox = dockerSandbox(await testEngine());
const repositoryId = randomInt(1000, 2 ** 30);
afterAll(releaseCacheVolumes);

/** Builds a new dependency layer of the one repository, from the example with these files in place of its own. */
async function install(example: Example, files: Example['files'] = {}, env: Record<string, string> = {}) {
  const project = projectOfExample({ ...example, files: { ...example.files, ...files } });
  const { recipe, contents } = await planOf({ ...project, lastChanged: () => Promise.resolve(EXAMPLES_DATE) });
  const unique = { ...recipe, env: { ...recipe.env, ...env, BUILD: uniqueName('build') } };
  const manifests = recipe.dependencies.files.map(({ path }, i) => ({ path, content: contents[i]! }));
  const context = () => Promise.resolve(inFolder(MANIFESTS_FOLDER, manifests));
  const options = { limits: Config.parse({}).environment, signal: new AbortController().signal, repositoryId, context };
  const layers = layersOf(unique, 'HEAD', sandbox.baseImage).filter(({ name }) => !['compiled', 'task'].includes(name));
  let built = { tag: '', log: '' };
  for (const layer of layers) {
    const { outcome, log } = await ensureLayer(sandbox, layer, options);
    expect(outcome, log).toBe('built');
    built = { tag: layer.tag, log };
  }
  onTestFinished(async () => {
    await docker('rmi', built.tag);
  });
  return built;
}

const filesNamed = (name: string, { tag }: { tag: string }) =>
  inImage(tag, `find / -xdev -path '*${name}*' -not -path '/opt/toolchain/*' -not -path '/opt/resolver/*' | sort`);

test("Go's modules are downloaded once, and reach only the images that require them", async () => {
  const example = GO['go-modules']!;
  const first = await install(example);
  const second = await install(example, {}, { GOPROXY: 'off' });
  expect(await filesNamed('pkg/errors', first)).toContain('errors@v0.9.1/errors.go');
  expect(await filesNamed('pkg/errors', second)).toBe(await filesNamed('pkg/errors', first));

  const without = await install(example, { 'go.mod': 'module example.test/numbers\n\ngo 1.21\n', 'go.sum': '' });
  expect(await filesNamed('pkg/errors', without)).toBe('');
});

test('crates are downloaded once, and reach only the images that require them', async () => {
  const example = RUST.cargo!;
  const first = await install(example);
  const second = await install(example);
  expect([first, second].map(({ log }) => log.includes('Downloaded itoa'))).toEqual([true, false]);
  expect(await filesNamed('/itoa-', first)).toContain('/src/lib.rs');
  expect(await filesNamed('/itoa-', second)).toBe(await filesNamed('/itoa-', first));

  const manifest = 'crates/numbers/Cargo.toml';
  const other = await install(example, { [manifest]: String(example.files[manifest]).replace('itoa', 'ryu') });
  expect(await filesNamed('/itoa-', other)).toBe('');
});
