import type Dockerode from 'dockerode';
import { Fault, messageOf } from '../../core/errors.ts';
import { oneLine } from '../../core/text.ts';
import type { ArchiveFile } from './archive.ts';

export interface Engine {
  docker: Dockerode;
  /** In the form of DOCKER_HOST. */
  endpoint: string;
  buildNetwork: 'host' | 'default';
  /** The image that the root layer starts from. */
  baseImage: string;
  /** Names the engine, and so the images that it holds, for as long as its data lasts. */
  host: string;
  /** As Docker spells it, such as amd64 or arm64. */
  architecture: string;
  cores: number;
  memoryBytes: number;
  /** What a build is lent, and the logins in it. */
  network: { files: ArchiveFile[]; secrets: string[] };
}

export function isNotFound(error: unknown): boolean {
  return error instanceof Error && 'statusCode' in error && error.statusCode === 404;
}

export async function dockerCall<T>(signal: AbortSignal | undefined, call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof Fault ? error : new Fault('docker-error', `Docker: ${oneLine(messageOf(error))}`);
  }
}

export function findImage({ docker }: Engine, tag: string): Promise<{ id: string; architecture: string } | undefined> {
  return dockerCall(undefined, async () => {
    try {
      const { Id, Architecture } = await docker.getImage(tag).inspect();
      return { id: Id, architecture: Architecture };
    } catch (error) {
      if (isNotFound(error)) return undefined;
      throw error;
    }
  });
}

/** `name` ends in a tag. */
export function tagImage({ docker }: Engine, image: string, name: string): Promise<void> {
  const colon = name.lastIndexOf(':');
  return dockerCall(undefined, async () => {
    await docker.getImage(image).tag({ repo: name.slice(0, colon), tag: name.slice(colon + 1) });
  });
}
