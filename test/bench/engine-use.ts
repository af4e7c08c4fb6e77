import { createInterface } from 'node:readline';
import type Dockerode from 'dockerode';
import { listOurImages } from '../../clients/docker/images.ts';
import { groupBy } from '../../core/util/groups.ts';

interface EngineEvent {
  Action: string;
  timeNano: number;
  Actor: { ID: string; Attributes: Record<string, string> };
}

/** Counts what an engine does from now on, by its own account. Call the result to stop. */
export async function watchEngine(docker: Dockerode) {
  const stop = new AbortController();
  const stream = await docker.getEvents({ filters: { type: ['container'] }, abortSignal: stop.signal });
  const events: EngineEvent[] = [];
  createInterface({ input: stream })
    .on('line', (line) => events.push(JSON.parse(line) as EngineEvent))
    .on('error', () => undefined);

  return () => {
    stop.abort();
    const all = (action: string) => events.filter(({ Action }) => Action === action);
    const timeOf = (action: string, id: string) => all(action).find(({ Actor }) => Actor.ID === id)!.timeNano / 1e9;
    const builds = all('commit').filter(({ Actor }) => Actor.Attributes.comment);
    // A task layer with one step only checks its commit out, which is no install command.
    const installs = builds.filter(({ Actor }) => !/COPY source\.git\S* \S+\nRUN .*$/.test(Actor.Attributes.comment!));
    const seconds = installs.reduce((sum, { Actor: { ID } }) => sum + timeOf('die', ID) - timeOf('start', ID), 0);
    return { builds: builds.length, containers: all('start').length, installSeconds: Math.round(seconds) };
  };
}

const megabytes = (bytes: number) => Math.round(bytes / 1e5) / 10;

export async function imageSizes(docker: Dockerode) {
  const { LayersSize } = (await docker.df()) as { LayersSize: number };
  const byLayer = groupBy(await listOurImages({ docker }), ({ tags }) => /\/(.*):/.exec(tags[0]!)![1]!);
  const layers = [...byLayer].map(([name, images]) => {
    const sizes = images.map(({ bytes }) => bytes);
    const total = sizes.reduce((sum, bytes) => sum + bytes);
    return [name, { count: sizes.length, mb: megabytes(total), largestMb: megabytes(Math.max(...sizes)) }] as const;
  });
  return { imagesMb: megabytes(LayersSize), layers: Object.fromEntries(layers) };
}
