// Runs after global-setup.ts, whose teardown also stops an engine that this starts.
import { canUseApt, findMicromamba } from '../../infra/programs.ts';
import { ensureBaseImage, ensureDocker } from '../../infra/services/index.ts';
import { say, testSettings } from './global-setup.ts';

export default async function setup(): Promise<void> {
  // Where the base image can be made locally, tests and the commands they spawn leave image registries alone.
  if (canUseApt() && findMicromamba()) process.env.TASKMILL_BASE_IMAGE ??= 'bootstrap';
  const settings = testSettings();
  await ensureBaseImage(await ensureDocker(settings, say), settings, say);
}
