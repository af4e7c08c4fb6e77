// Each service is checked before any work is stored or started, so that its failure is one line and not many faults.
import type { Engine } from '../activities/docker/engine.ts';
import { createGitHub } from '../activities/github/client.ts';
import { ensureBaseImage, ensureDocker } from '../infra/services/index.ts';
import type { Settings } from '../infra/settings.ts';
import { say } from './output/terminal.ts';

export function checkGitHub({ githubToken, githubApiUrl }: Settings): Promise<void> {
  return createGitHub({ token: githubToken, apiUrl: githubApiUrl }).checkToken();
}

export async function openEngine(settings: Settings): Promise<Engine> {
  const engine = await ensureDocker(settings, say);
  say(`Docker engine: ${engine.endpoint}`);
  return {
    ...engine,
    baseImage: await ensureBaseImage(engine, settings, say),
    proxyVariables: settings.proxyVariables,
  };
}
