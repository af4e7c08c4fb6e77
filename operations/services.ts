import { createServices, type ContainerServices } from '../activities/services.ts';
import { openSandbox } from '../clients/sandboxes.ts';
import type { Session } from './session.ts';

/** For work that runs containers in this process, outside any worker. */
export async function openContainerServices({ settings, db, log }: Session): Promise<ContainerServices> {
  return { ...createServices(settings, db), sandbox: await openSandbox(settings, log) };
}
