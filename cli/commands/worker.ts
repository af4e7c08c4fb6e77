import type { Logger } from '@temporalio/worker';
import { gitHubFor } from '../../activities/services.ts';
import { openSandbox } from '../../clients/sandboxes.ts';
import { messageOf, UsageError } from '../../core/domain/errors.ts';
import { SHARED_QUEUE } from '../../core/domain/scheduling/queues.ts';
import { ensureTemporal } from '../../infra/services/index.ts';
import { readSettings } from '../../infra/settings.ts';
import { inSession } from '../../operations/session.ts';
import { listCollections } from '../../prisma/store/collections.ts';
import { collectionJob, wakeJob, withClient } from '../../workers/control.ts';
import { installRuntime } from '../../workers/runtime.ts';
import { withWorkers } from '../../workers/workers.ts';
import { exitSoon, interrupted } from '../interrupt.ts';

export async function run({ slots, metrics }: { slots?: number; metrics?: string }): Promise<void> {
  const log = startLog(metrics);
  try {
    await serve(log, slots);
  } catch (error) {
    // Temporal's runtime ends with its last connection. If none was ever made, it would keep the process alive.
    setTimeout(() => process.exit()).unref();
    throw error;
  }
}

function serve(log: Logger, slots: number | undefined): Promise<void> {
  const say = (line: string) => void log.info(line);
  return inSession(readSettings(), say, async ({ settings, db }) => {
    if (settings.githubToken) await gitHubFor(settings).checkToken();
    else log.warn('GITHUB_TOKEN is not set, so this worker can read only git folders.');
    const temporal = await ensureTemporal(settings, say);
    const sandbox = await openSandbox(settings, say);
    const stopping = new AbortController();
    const keypress = interrupted();

    await withWorkers(
      { settings, db, temporal, queue: SHARED_QUEUE, sandbox, slots, stopping: stopping.signal },
      async (down) => {
        const { host, architecture } = sandbox;
        log.info(`Working for Temporal at ${temporal.address}. Ctrl-C stops it.`, { host, architecture });
        // With more slots, a running collection can work on more repositories at once.
        void withClient(temporal, async (client) => {
          for (const { id } of await listCollections(db)) await wakeJob(client, collectionJob(id));
        }).catch(
          (error: unknown) => void log.warn('Running collections could not be woken', { error: messageOf(error) }),
        );

        const why = await Promise.race([keypress, down]);
        log.info('Stopping. Other workers take over what is unfinished.', { why });
        stopping.abort();
        exitSoon(0);
      },
    );
  });
}

function startLog(metrics: string | undefined) {
  try {
    return installRuntime(process.stderr.fd, metrics);
  } catch (error) {
    throw new UsageError(`Cannot serve metrics at ${metrics ?? ''} (${messageOf(error)}). Choose another address.`);
  }
}
