// A container's name says which process made it. A label would do so too, but images inherit those.
import { randomBytes } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type Dockerode from 'dockerode';
import { sha256 } from '../../core/hash.ts';
import { identify } from '../../infra/services/process-identity.ts';
import { dockerCall, isNotFound, type Engine } from './engine.ts';

const short = (text = '') => sha256(text).slice(0, 8);

/** The same for processes that can see each other. Workers in containers may share a host name and a pid. */
const SPACE = short(
  JSON.stringify([hostname(), process.getuid?.(), process.platform === 'linux' && readlinkSync('/proc/self/ns/pid')]),
);

const ownerOf = (pid: number) => `${SPACE}-${pid}-${short(identify(pid).birth)}`;

/** This process, among all that have ever used an engine. */
export const OWNER = ownerOf(process.pid);

const NAME = /^\/taskmill-((\w{8})-(\d+)-\w{8})-\w{8}$/;
const inUse = new Set<string>();

export interface Owned {
  container: Dockerode.Container;
  /** If this fails, a later sweep removes it. */
  remove(): Promise<void>;
}

export async function createOwned({ docker }: Engine, options: Dockerode.ContainerCreateOptions): Promise<Owned> {
  const name = `taskmill-${OWNER}-${randomBytes(4).toString('hex')}`;
  inUse.add(`/${name}`);
  const container = await docker.createContainer({ ...options, name }).catch((error: unknown) => {
    inUse.delete(`/${name}`);
    throw error;
  });
  return { container, remove: () => remove(container).finally(() => inUse.delete(`/${name}`)) };
}

async function remove(container: Dockerode.Container): Promise<void> {
  await container.remove({ force: true, v: true }).catch((error: unknown) => {
    if (!isNotFound(error)) throw error;
  });
}

/**
 * Removes the containers that this process could not when it had done with them, those of dead processes beside it,
 * and those of `lostOwners`.
 */
export function sweepContainers({ docker }: Pick<Engine, 'docker'>, lostOwners: readonly string[] = []): Promise<void> {
  return dockerCall(undefined, async () => {
    for (const { Id, Names } of await docker.listContainers({ all: true, filters: { name: ['taskmill-'] } })) {
      const [name, owner = '', space, pid] = NAME.exec(Names[0] ?? '') ?? [];
      if (!name || inUse.has(name)) continue;
      const isLeft = space === SPACE ? owner === OWNER || owner !== ownerOf(Number(pid)) : lostOwners.includes(owner);
      // Another worker may be removing it just now.
      if (isLeft) await remove(docker.getContainer(Id)).catch(() => undefined);
    }
  });
}
