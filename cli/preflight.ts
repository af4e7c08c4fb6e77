// Each service is checked before any work is stored or started, so that its failure is one line and not many faults.
import type { Engine } from '../activities/docker/engine.ts';
import { createEngine, gitHubFor } from '../activities/services.ts';
import type { Settings } from '../infra/settings.ts';
import { say } from './output/terminal.ts';

export function checkGitHub(settings: Settings): Promise<void> {
  return gitHubFor(settings).checkToken();
}

export function openEngine(settings: Settings): Promise<Engine> {
  return createEngine(settings, say);
}
