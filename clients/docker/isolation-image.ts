import { Config } from '../../core/domain/collections/config.ts';
import { Fault } from '../../core/domain/errors.ts';
import { aptInstall } from '../../core/image/layers.ts';
import { ONLINE, SCRUB } from '../../core/image/network/build-files.ts';
import { HELPER_PACKAGES } from '../../core/image/network/isolation.ts';
import { sha256 } from '../../core/util/hash.ts';
import { shellWords } from '../../core/util/shell.ts';
import { lastLines, oneLine } from '../../core/util/text.ts';
import type { ContainerResult } from '../sandbox/sandbox.ts';
import type { DockerJob } from './container.ts';
import { findImage, type Engine } from './engine.ts';

type Run = (job: DockerJob) => Promise<ContainerResult>;

const REPOSITORY = 'taskmill/isolation';
const INSTALL = `export DEBIAN_FRONTEND=noninteractive && ${aptInstall(HELPER_PACKAGES)} && ${shellWords(...SCRUB)}`;

/** Concurrent builds wait for each other here, so that only the first installs anything. */
let lastInstall: Promise<unknown> = Promise.resolve();

/** The base image with the tools that isolate a build. Only Debian's signed packages run while it is made. */
export async function ensureHelperImage(engine: Engine, run: Run): Promise<string> {
  const tag = sha256(JSON.stringify([engine.baseImage, INSTALL])).slice(0, 12);
  const image = `${REPOSITORY}:${tag}`;
  if (await findImage(engine, image)) return image;
  const queued = lastInstall.then(async () => {
    if (!(await findImage(engine, image))) await install(engine, tag, run);
  });
  lastInstall = queued.catch(() => undefined);
  await queued;
  return image;
}

async function install({ baseImage }: Engine, tag: string, run: Run): Promise<void> {
  const { exitCode, limit, log } = await run({
    image: baseImage,
    command: [...ONLINE, 'bash', '-c', INSTALL],
    network: 'unisolated',
    limits: Config.parse({}).tests,
    onSuccess: (container) =>
      container.commit({ _query: { container: container.id, repo: REPOSITORY, tag }, _body: { Cmd: ['bash'] } }),
  });
  if (exitCode === 0 && !limit) return;
  throw new Fault(
    'registry-error',
    `the tools that isolate builds could not be installed from Debian. Check the proxy, mirror and certificate variables: ${oneLine(lastLines(log, 12))}`,
  );
}
