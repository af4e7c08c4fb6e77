// The name of a container or volume says which process made it. A label would do so too, but images inherit those.
import { randomBytes } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type Dockerode from 'dockerode';
import { z } from 'zod';
import { sha256 } from '../../core/util/hash.ts';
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

const NAME = /^taskmill-((\w{8})-(\d+)-\w{8})-\w{8}$/;
const VolumeList = z.object({ Volumes: z.array(z.object({ Name: z.string() })).nullable() });
const inUse = new Set<string>();

export interface Owned {
  container: Dockerode.Container;
  /** If this fails, a later sweep removes it. */
  remove(): Promise<void>;
}

/** For a container or volume, which no sweep removes until the name is released or this process is gone. */
export function newName(): { name: string; release: () => void } {
  const name = `taskmill-${OWNER}-${randomBytes(4).toString('hex')}`;
  inUse.add(name);
  return { name, release: () => void inUse.delete(name) };
}

export async function createOwned({ docker }: Engine, options: Dockerode.ContainerCreateOptions): Promise<Owned> {
  const { name, release } = newName();
  const container = await docker.createContainer({ ...options, name }).catch((error: unknown) => {
    release();
    throw error;
  });
  return { container, remove: () => remove(container).finally(release) };
}

async function remove(container: Dockerode.Container): Promise<void> {
  await container.remove({ force: true, v: true }).catch((error: unknown) => {
    if (!isNotFound(error)) throw error;
  });
}

/** Removes the containers and volumes that this process has done with, those of dead processes beside it, and those of `lostOwners`. */
export function sweepContainers({ docker }: Pick<Engine, 'docker'>, lostOwners: readonly string[] = []): Promise<void> {
  function isLeft(text: string): boolean {
    const [name, owner = '', space, pid] = NAME.exec(text) ?? [];
    if (!name || inUse.has(name)) return false;
    return space === SPACE ? owner === OWNER || owner !== ownerOf(Number(pid)) : lostOwners.includes(owner);
  }
  const filters = { name: ['taskmill-'] };
  return dockerCall(undefined, async () => {
    // Another worker may be removing one just now, and a build may still have a volume.
    for (const { Id, Names } of await docker.listContainers({ all: true, filters })) {
      if (isLeft(Names[0]?.slice(1) ?? '')) await remove(docker.getContainer(Id)).catch(() => undefined);
    }
    for (const { Name } of VolumeList.parse(await docker.listVolumes({ filters })).Volumes ?? []) {
      if (isLeft(Name))
        await docker
          .getVolume(Name)
          .remove()
          .catch(() => undefined);
    }
  });
}
