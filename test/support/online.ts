import { runContainer } from '../../clients/docker/container.ts';
import type { Engine } from '../../clients/docker/engine.ts';
import { Config } from '../../core/domain/collections/config.ts';

/** Runs a bash script in a container that is set up as a build's is. */
export function inBuild(engine: Engine, script: string, signal = new AbortController().signal) {
  const job = { image: engine.baseImage, command: ['bash', '-c', script], limits: Config.parse({}).tests };
  return runContainer(engine, { ...job, network: 'build' }, signal);
}

/** A line of bash that prints `label`, and then the server's greeting or "shut". */
export function greetingAt(label: string, host: string, port: number): string {
  return `echo ${label} $(timeout 20 bash -c 'cat < /dev/tcp/${host}/${port}' 2> /dev/null || echo shut)`;
}
