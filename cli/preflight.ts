// Each service is checked before any work is stored or started, so that its failure is one line and not many faults.
import { gitHubFor } from '../activities/services.ts';
import { accessTo } from '../clients/models/access.ts';
import type { Sandbox } from '../clients/sandbox/sandbox.ts';
import { openSandbox } from '../clients/sandboxes.ts';
import { messageOf, UsageError } from '../core/domain/errors.ts';
import { modelsIn, type Models } from '../core/models/config.ts';
import type { Settings } from '../infra/settings.ts';
import { say } from './output/terminal.ts';

export function checkGitHub(settings: Settings): Promise<void> {
  return gitHubFor(settings).checkToken();
}

export function checkModels({ apiKeys }: Settings, models: Models): void {
  try {
    for (const model of modelsIn(models)) accessTo(model, apiKeys);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

export function openEngine(settings: Settings): Promise<Sandbox> {
  return openSandbox(settings, say);
}
