// A Sandbox in memory. An image is a map of files, and a command is a function over that map. There is no shell, and
// the limits on memory, processes and disk are not enforced. sandbox-contract.ts keeps the rest true to Docker.
import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { archiveOf, type ArchiveFile } from '../../clients/sandbox/archive.ts';
import { LogBuffer } from '../../clients/sandbox/log-buffer.ts';
import type {
  Container,
  ContainerJob,
  ContainerResult,
  ExceededLimit,
  ImageBuilder,
  Sandbox,
  StoredImage,
} from '../../clients/sandbox/sandbox.ts';
import { Fault } from '../../core/domain/errors.ts';
import { dockerfileLine } from '../../core/image/dockerfile.ts';
import { WORKDIR } from '../../core/image/recipe.ts';

/** By absolute path. */
type Files = Map<string, Buffer>;

export interface FakeProcess {
  command: string[];
  files: Files;
  cwd: string;
  hostname: string;
  stdin: NodeJS.ReadableStream;
  print: (output: string | Buffer) => void;
  signal: AbortSignal;
}

/** Returns the exit code. */
type Program = (process: FakeProcess) => number | Promise<number>;

export interface FakeOptions {
  /** Runs the commands that the fake does not have. */
  otherwise?: Program;
  /** Runs a layer's RUN instruction, which is `bash -c` and a script. By default, the script's words are a command. */
  buildStep?: Program;
}

interface FakeImage extends StoredImage {
  files: Files;
}

const KILLED = 137;
const ROOMY_DISK = { totalBytes: 2 ** 40, freeBytes: 2 ** 39 };

const PROGRAMS: Partial<Record<string, Program>> = {
  true: () => 0,
  false: () => 1,
  echo: ({ command, print }) => printLine(print, command.slice(1).join(' ')),
  pwd: ({ cwd, print }) => printLine(print, cwd),
  uname: ({ hostname, print }) => printLine(print, hostname),
  sleep: ({ command: [, seconds], signal }) => sleep(Number(seconds) * 1000, 0, { signal }),
  async cat({ command: [, path], files, stdin, print }) {
    const content = path ? files.get(path) : await buffer(stdin);
    print(content ?? `cat: ${path ?? ''}: No such file or directory\n`);
    return content ? 0 : 1;
  },
  cp({ command: [, from = '', to = ''], files }) {
    const content = files.get(from);
    if (content) files.set(to, content);
    return content ? 0 : 1;
  },
  async yes({ print, signal }) {
    for (;;) print(await setImmediate('y\n'.repeat(2 ** 15), { signal }));
  },
};

function printLine(print: FakeProcess['print'], line: string): number {
  print(`${line}\n`);
  return 0;
}

function copyInto(files: Files, copied: readonly ArchiveFile[] = []): Files {
  for (const { path, content } of copied) files.set(posix.join('/', path), content);
  return files;
}

export function fakeSandbox({ otherwise = () => 127, buildStep }: FakeOptions = {}): Required<Sandbox> {
  const host = `fake-${randomBytes(4).toString('hex')}`;
  const owner = 'fake';
  const baseImage = 'fake/base:1';
  const base = newImage(baseImage, new Map());
  const images = new Set([base]);

  const find = (name: string) => [...images].find(({ id, tags }) => id === name || tags.includes(name));
  function get(name: string): FakeImage {
    const image = find(name);
    if (!image) throw new Fault('docker-error', `There is no image ${name}.`);
    return image;
  }
  const programFor = ([name = '']: string[]) => PROGRAMS[posix.basename(name)] ?? otherwise;

  async function run(job: ContainerJob, given: AbortSignal): Promise<ContainerResult> {
    given.throwIfAborted();
    const { command, limits, hostname = 'localhost' } = job;
    const files = copyInto(new Map(get(job.image).files), job.files);
    const log = new LogBuffer();
    job.watch?.(() => log.soFar());
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort('timeout'), limits.timeoutSeconds * 1000);
    function print(output: string | Buffer): void {
      log.write(output);
      if (log.totalBytes > limits.maxOutputMb * 2 ** 20) stop.abort('output-limit');
    }

    const signal = AbortSignal.any([given, stop.signal]);
    let exitCode = KILLED;
    try {
      exitCode = await programFor(command)({ ...newProcess(command, files), hostname, print, signal });
    } catch (error) {
      given.throwIfAborted();
      if (!stop.signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
    }
    const wanted = job.outputs ?? {};
    const outputs = new Map([...files].filter(([path, { length }]) => length <= (wanted[path] ?? -1)));
    return { exitCode, limit: stop.signal.reason as ExceededLimit | undefined, log: log.text(), outputs };
  }

  async function open(image: string): Promise<Container> {
    const files = await later(() => new Map(get(image).files));
    let isRemoved = false;
    return {
      async exec(command, { stdin, stdout }, signal) {
        if (isRemoved) throw new Fault('docker-error', 'The container has been removed.');
        const process = { ...newProcess(command, files), ...(stdin && { stdin }), ...(signal && { signal }) };
        return programFor(command)({ ...process, print: (output) => void stdout.write(output) });
      },
      copyIn: (copied) => later(() => void copyInto(files, copied)),
      remove: () => later(() => void (isRemoved = true)),
    };
  }

  const builder: ImageBuilder = {
    secrets: [],
    async build({ tag, parent, instructions }, copied, { signal, watch }) {
      const from = get(parent);
      const files = copyInto(new Map(from.files), copied);
      const log = new LogBuffer();
      watch?.(() => log.soFar());
      const print = (output: string | Buffer) => void log.write(output);
      for (const [i, instruction] of instructions.entries()) {
        print(`Step ${i + 1}/${instructions.length} : ${dockerfileLine(instruction)}\n`);
        if (instruction.kind !== 'run') continue;
        const command = buildStep ? ['bash', '-c', instruction.command] : instruction.command.split(' ');
        const exitCode = await (buildStep ?? programFor(command))({ ...newProcess(command, files), print, signal });
        if (exitCode !== 0)
          return { outcome: 'failed', log: `${log.text()}The step failed with exit code ${exitCode}.\n` };
      }
      images.add({ ...newImage(tag, files), parent: from.id });
      return { outcome: 'built', log: log.text() };
    },
    extend: ({ parentId, tag, files }) =>
      later(() => {
        const earlier = find(tag);
        if (earlier?.parent === parentId) return;
        if (earlier) images.delete(earlier);
        images.add({ ...newImage(tag, copyInto(new Map(get(parentId).files), files)), parent: parentId });
      }),
    tag: (image, name) =>
      later(() => {
        if (!find(name)) get(image).tags.push(name);
      }),
    claim: (tag) => later(() => void (get(tag).owners = [owner])),
    push: (image, repository) => later(() => `${repository}@${get(image).id}`),
    untag: (name) => later(() => void (get(name).tags = get(name).tags.filter((tag) => tag !== name))),
    save: (tags) =>
      later(() => archiveOf(tags.flatMap((tag) => [...get(tag).files]).map(([path, content]) => ({ path, content })))),
    load: () => Promise.reject(new Fault('docker-error', 'The fake loads no archive.')),
    store: {
      host,
      owner,
      sweep: () => Promise.resolve(),
      list: () => later(() => [...images].filter((image) => image !== base)),
      remove: ({ id }, owners) =>
        later(() => get(id).owners.every((each) => owners.includes(each)) && images.delete(get(id))),
    },
  };

  return {
    host,
    endpoint: `fake://${host}`,
    architecture: 'amd64',
    cores: 2,
    memoryBytes: 16 * 2 ** 30,
    baseImage,
    findImage: (tag) => later(() => find(tag) && { id: get(tag).id, architecture: 'amd64' }),
    pullImage: (name) => Promise.reject(new Fault('registry-error', `${name} is in no registry of the fake's.`)),
    run,
    open,
    measureDisk: () => Promise.resolve(ROOMY_DISK),
    sweep: () => Promise.resolve(),
    release: () => Promise.resolve(),
    describeIsolation: () => 'nothing has a network',
    builder,
  };
}

function newImage(tag: string, files: Files): FakeImage {
  const id = `sha256:${randomBytes(32).toString('hex')}`;
  return { id, tags: [tag], parent: undefined, bytes: 0, owners: [], isHeld: false, files };
}

function newProcess(command: string[], files: Files): Omit<FakeProcess, 'print'> {
  const { signal } = new AbortController();
  return { command, files, cwd: WORKDIR, hostname: 'localhost', stdin: Readable.from([]), signal };
}

/** Turns a throw into a rejection, as a real sandbox's would be. */
function later<T>(work: () => T): Promise<T> {
  return Promise.resolve().then(work);
}
