import type Dockerode from 'dockerode';
import { Fault, messageOf } from '../../core/errors.ts';
import { oneLine } from '../../core/text.ts';

export interface Engine {
  docker: Dockerode;
  buildNetwork: 'host' | 'default';
  /** The image that the root layer starts from. */
  baseImage: string;
  /** Docker gives these to build steps, and keeps them out of the image. */
  proxyVariables: Record<string, string>;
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
