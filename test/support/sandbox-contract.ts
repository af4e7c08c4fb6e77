// What every Sandbox must do. Its commands are single programs from coreutils, so that the fake needs no shell.
import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { describe, expect, onTestFinished, test } from 'vitest';
import { builderOf, ensureLayer } from '../../clients/sandbox/layers.ts';
import { LogBuffer } from '../../clients/sandbox/log-buffer.ts';
import type { Container, ContainerJob, Sandbox } from '../../clients/sandbox/sandbox.ts';
import { Config } from '../../core/domain/collections/config.ts';
import type { Instruction, Layer } from '../../core/image/layers.ts';
import { WORKDIR } from '../../core/image/recipe.ts';

const { tests: limits, environment } = Config.parse({});
const never = new AbortController().signal;
const BYTES = Buffer.from([0, 255, 10, 13, 200]);

const newTag = () => `taskmill/task:contract-${randomBytes(6).toString('hex')}`;

export function describeSandbox(sandbox: Sandbox): void {
  describe('a job', () => describeJobs(sandbox));
  describe('an open container', () => describeContainers(sandbox));
  if (sandbox.builder) describe('the builder', () => describeBuilder(sandbox));

  test('the disk has a size, and no more free than that', async () => {
    const { totalBytes, freeBytes } = await sandbox.measureDisk(never);
    expect(freeBytes).toBeGreaterThan(0);
    expect(totalBytes).toBeGreaterThanOrEqual(freeBytes);
  });
}

function runIn(sandbox: Sandbox, command: string[], job: Partial<ContainerJob> = {}, signal = never) {
  return sandbox.run({ image: sandbox.baseImage, command, network: 'none', limits, ...job }, signal);
}

function describeJobs(sandbox: Sandbox): void {
  const files = [{ path: '/tmp/in', content: BYTES }];

  test('gives its output and exit code, and a failing command is a result', async () => {
    expect(await runIn(sandbox, ['echo', 'a b'])).toMatchObject({ exitCode: 0, limit: undefined, log: 'a b\n' });
    const failed = await runIn(sandbox, ['cat', '/tmp/absent']);
    expect(failed).toMatchObject({ exitCode: 1, limit: undefined, log: expect.stringContaining('No such file') });
  });

  test('lets its log be read by whoever watches', async () => {
    let read = (): unknown => undefined;
    await runIn(sandbox, ['echo', 'a b'], { watch: (given) => void (read = given) });
    expect(read()).toEqual({ text: 'a b\n', lineCount: 1 });
  });

  test('copies bytes in and out, leaves out what is missing or too large, and keeps nothing', async () => {
    const outputs = { '/tmp/out': BYTES.length, '/tmp/in': BYTES.length - 1, '/tmp/absent': 100 };
    const copied = await runIn(sandbox, ['cp', '/tmp/in', '/tmp/out'], { files, outputs });
    expect(copied.outputs).toEqual(new Map([['/tmp/out', BYTES]]));
    expect((await runIn(sandbox, ['true'], { outputs })).outputs.size).toBe(0);
  });

  test('is called localhost unless it is given a name', async () => {
    expect((await runIn(sandbox, ['uname', '-n'])).log).toBe('localhost\n');
    expect((await runIn(sandbox, ['uname', '-n'], { hostname: 'other' })).log).toBe('other\n');
  });

  test('is stopped at its time limit, and still gives its outputs', async () => {
    const job = { files, outputs: { '/tmp/in': 100 }, limits: { ...limits, timeoutSeconds: 0.2 } };
    const { limit, exitCode, outputs } = await runIn(sandbox, ['sleep', '600'], job);
    expect(limit).toBe('timeout');
    expect(exitCode).not.toBe(0);
    expect(outputs.get('/tmp/in')).toEqual(BYTES);
  });

  test('is stopped at its output limit, with a log of bounded size', async () => {
    const { limit, log } = await runIn(sandbox, ['yes'], { limits: { ...limits, maxOutputMb: 1 } });
    expect(limit).toBe('output-limit');
    expect(log.length).toBeLessThan(2 ** 19);
  });

  test("throws the signal's reason when it is aborted", async () => {
    const cancel = new AbortController();
    const reason = new Error('Cancelled');
    setTimeout(() => cancel.abort(reason), 100);
    await expect(runIn(sandbox, ['sleep', '600'], {}, cancel.signal)).rejects.toBe(reason);
  });

  test('in a missing image is a fault, and not a failing command', async () => {
    const image = newTag();
    expect(await sandbox.findImage(image)).toBeUndefined();
    await expect(runIn(sandbox, ['true'], { image })).rejects.toMatchObject({ name: 'Fault' });
  });
}

function describeContainers(sandbox: Sandbox): void {
  async function exec(container: Container, command: string[], stdin?: Readable) {
    const log = new LogBuffer();
    return { exitCode: await container.exec(command, { stdin, stdout: log, stderr: log }), output: log.text() };
  }

  test('keeps its files between commands, passes input on, and is gone once removed', async () => {
    const container = await sandbox.open(sandbox.baseImage, limits);
    onTestFinished(() => container.remove());
    await container.copyIn([{ path: './tmp/a', content: Buffer.from('kept') }]);
    await exec(container, ['cp', '/tmp/a', '/tmp/b']);
    expect(await exec(container, ['cat', '/tmp/b'])).toEqual({ exitCode: 0, output: 'kept' });
    expect(await exec(container, ['pwd'])).toEqual({ exitCode: 0, output: `${WORKDIR}\n` });
    expect(await exec(container, ['cat'], Readable.from([Buffer.from('typed')]))).toMatchObject({ output: 'typed' });
    expect(await exec(container, ['false'])).toMatchObject({ exitCode: 1 });

    await container.remove();
    await expect(exec(container, ['true'])).rejects.toMatchObject({ name: 'Fault' });
  });
}

function describeBuilder(sandbox: Sandbox): void {
  const builder = builderOf(sandbox, 'be tested');
  const { store } = builder;
  const options = { limits: environment, signal: never };
  const stored = async (tag: string) => (await store.list()).find(({ tags }) => tags.includes(tag));

  function newLayer(...instructions: Instruction[]): Layer {
    const tag = newTag();
    onTestFinished(async () => {
      const image = await stored(tag);
      if (image) await store.remove(image, image.owners);
    });
    return { name: 'task', tag, parent: sandbox.baseImage, instructions };
  }

  test('builds a layer once from its context, however many want it', async () => {
    const layer = newLayer({ kind: 'copy', from: 'given', to: '.' }, { kind: 'run', command: `cp ${WORKDIR}/a /b` });
    let builds = 0;
    function context() {
      builds++;
      return Promise.resolve([{ path: 'given/a', content: Buffer.from('built in') }]);
    }
    const ensure = () => ensureLayer(sandbox, layer, { ...options, context });
    expect(await Promise.all([ensure(), ensure()])).toMatchObject([{ outcome: 'built' }, { outcome: 'built' }]);
    expect((await ensure()).log).toBe(`${layer.tag} was built before.\n`);
    expect(builds).toBe(1);

    const image = await sandbox.findImage(layer.tag);
    expect(image?.architecture).toBe(sandbox.architecture);
    expect((await runIn(sandbox, ['cat', '/b'], { image: image?.id })).log).toBe('built in');
  });

  test('stops at the step that fails, and leaves no image', async () => {
    const layer = newLayer(
      ...['echo first', 'false', 'echo third'].map((command) => ({ kind: 'run' as const, command })),
    );
    const { outcome, log } = await ensureLayer(sandbox, layer, options);
    expect(outcome).toBe('failed');
    expect(log).toMatch(/^Step 1\/3 : .*\nfirst\nStep 2\/3 : .*\nThe step failed with exit code 1\.\n$/);
    expect(await sandbox.findImage(layer.tag)).toBeUndefined();
  });

  test('tags an image, and removes it only for the owner that has claimed it', async () => {
    const layer = newLayer({ kind: 'run', command: 'true' });
    const alias = newTag();
    await ensureLayer(sandbox, layer, options);
    await builder.tag(layer.tag, alias);
    await builder.claim(layer.tag);
    const image = (await stored(alias))!;
    expect(image).toMatchObject({ id: (await sandbox.findImage(layer.tag))?.id, owners: [store.owner], isHeld: false });

    expect(await store.remove(image, ['another'])).toBe(false);
    expect(await store.remove(image, [store.owner])).toBe(true);
    expect(await sandbox.findImage(alias)).toBeUndefined();
  });
}
