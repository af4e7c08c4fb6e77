import { execa } from 'execa';
import { Fault, UsageError } from '../../core/domain/errors.ts';
import { lastLines, oneLine, withoutCredentials } from '../../core/util/text.ts';
import { dockerCall, tagImage, type Engine } from './engine.ts';

/** Uses the docker command, which supports every credential helper. Returns the image's name pinned by digest. */
export async function pushImage(engine: Engine, image: string, repository: string, tag: string): Promise<string> {
  const name = `${repository}:${tag}`;
  await tagImage(engine, image, name);
  try {
    const { code, failed, all } = await execa('docker', ['push', name], {
      env: { DOCKER_HOST: engine.endpoint, DOCKER_CONTEXT: undefined },
      all: true,
      reject: false,
      stdin: 'ignore',
    });
    if (code === 'ENOENT') throw new UsageError('--push needs the docker command. Install it, and run "docker login".');
    const digest = failed ? undefined : /digest: (sha256:[0-9a-f]{64})/.exec(all)?.[1];
    if (digest) return `${repository}@${digest}`;
    const why = oneLine(withoutCredentials(lastLines(all, 1)));
    throw new Fault('registry-error', `${name} could not be pushed (${why}). Check the name, and "docker login".`);
  } finally {
    // Remove the second tag again, as it would keep `prune` from freeing the image.
    await dockerCall(undefined, () => engine.docker.getImage(name).remove({ noprune: true }));
  }
}
