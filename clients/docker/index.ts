import { Fault, messageOf } from '../../core/domain/errors.ts';
import { oneLine } from '../../core/util/text.ts';
import { pullImage } from '../../infra/base-image.ts';
import { ensureDocker, type Say } from '../../infra/services/index.ts';
import type { Settings } from '../../infra/settings.ts';
import type { ImageStore, Sandbox } from '../sandbox/sandbox.ts';
import { buildLayer } from './build.ts';
import { createEngine, describeEngine } from './connect.ts';
import { runContainer } from './container.ts';
import { measureDisk } from './disk.ts';
import { releaseCacheVolumes } from './cache-volume.ts';
import { findImage, tagImage, type Engine } from './engine.ts';
import { openContainer } from './exec.ts';
import { extendImage } from './extend.ts';
import { claimImage, listOurImages, ownerOf, removeImage } from './images.ts';
import { describeIsolation } from './isolation.ts';
import { sweepContainers } from './owners.ts';
import { pushImage } from './push.ts';
import { loadImages, saveImages, untagImage } from './transfer.ts';

/** Finds or starts an engine, and makes sure that it has the base image. */
export async function openDockerSandbox(settings: Settings, say: Say): Promise<Sandbox> {
  return dockerSandbox(await createEngine(settings, say));
}

/** Fetches no base image, so it works on a full disk and with no network. */
export async function openDockerImages(settings: Settings, say: Say): Promise<ImageStore> {
  const engine = await ensureDocker(settings, say);
  return storeOf({ ...engine, ...(await describeEngine(engine)), owner: ownerOf(settings) });
}

export function dockerSandbox(engine: Engine): Sandbox {
  const { docker, host, endpoint, architecture, cores, memoryBytes, baseImage } = engine;
  return {
    host,
    endpoint,
    architecture,
    cores,
    memoryBytes,
    baseImage,
    findImage: (tag) => findImage(engine, tag),
    pullImage: (name) =>
      pullImage(docker, name, engine.configFolder).catch((error: unknown) => {
        const why = oneLine(messageOf(error));
        throw new Fault('registry-error', `${name} could not be pulled (${why}). Pull or load it.`);
      }),
    run: (job, signal) => runContainer(engine, job, signal),
    open: (image, limits) => openContainer(engine, image, limits),
    measureDisk: (signal) => measureDisk(engine, signal),
    sweep: (lostWorkerIds) => sweepContainers(engine, lostWorkerIds),
    release() {
      releaseCacheVolumes();
      return sweepContainers(engine);
    },
    describeIsolation: () => describeIsolation(engine),
    builder: {
      secrets: engine.network.secrets,
      store: storeOf(engine),
      build: (layer, files, options) => buildLayer(engine, layer, files, options),
      extend: (extension, signal) => extendImage(engine, extension, signal),
      tag: (image, name) => tagImage(engine, image, name),
      claim: (tag) => claimImage(engine, tag),
      push: (image, repository, tag) => pushImage(engine, image, repository, tag),
      untag: (name) => untagImage(engine, name),
      save: (images, signal) => saveImages(engine, images, signal),
      load: (archive, signal) => loadImages(engine, archive, signal),
    },
  };
}

function storeOf(engine: Pick<Engine, 'docker' | 'host' | 'owner'>): ImageStore {
  return {
    host: engine.host,
    owner: engine.owner,
    list: () => listOurImages(engine),
    remove: (image, owners) => removeImage(engine, image, owners),
    sweep: (lostWorkerIds) => sweepContainers(engine, lostWorkerIds),
  };
}
