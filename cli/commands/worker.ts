import { SHARED_QUEUE } from '../../core/queues.ts';
import { ensureTemporal } from '../../infra/services/index.ts';
import { installRuntime } from '../../workers/runtime.ts';
import { withWorkers } from '../../workers/workers.ts';
import { interrupted } from '../interrupt.ts';
import { say } from '../output/terminal.ts';
import { checkGitHub, openEngine } from '../preflight.ts';
import { withSession } from '../session.ts';

export function run({ slots }: { slots?: number }): Promise<void> {
  return withSession(async ({ settings, db }) => {
    if (settings.githubToken) await checkGitHub(settings);
    else say('GITHUB_TOKEN is not set, so this worker can read only git folders.');
    const temporal = await ensureTemporal(settings, say);
    const engine = await openEngine(settings);
    installRuntime(process.stderr.fd);
    const stopped = interrupted();
    await withWorkers({ settings, db, temporal, queue: SHARED_QUEUE, engine, slots }, () => {
      say(`Working for Temporal at ${temporal.address}. Ctrl-C stops it.`);
      return stopped;
    });
  });
}
