import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { ensurePrivateEngine } from '../../infra/services/docker.ts';
import { dockerServer } from '../../infra/services/docker-server.ts';
import { scratchHome } from '../infra/scratch.ts';
import { mountDisk } from '../support/disk.ts';
import { checkFaultRun, kill } from '../support/fault-run.ts';
import { useFolders } from '../support/folders.ts';
import { mixedRepository } from '../support/hosted.ts';
import { quietly } from '../support/services.ts';
import { succeed } from '../support/taskmill.ts';

const { newRepository } = useFolders();
const { settings } = await scratchHome();
const env = { DOCKER_HOST: '' };

test('after 56 faults, resume gives what an undisturbed run does', { timeout: 3_600_000 }, async () => {
  // All three services are on it, and so are the clones and logs.
  const disk = await mountDisk(settings, settings.home, 8);
  await ensurePrivateEngine(settings, quietly);
  // The root layer takes longer to build than the faults would leave it.
  await succeed(['doctor'], { ...env, TASKMILL_HOME: settings.home });
  await checkFaultRun({
    settings,
    env,
    repositories: [
      await mixedRepository('acme/one', await newRepository(), 18),
      await mixedRepository('acme/two', await newRepository(), 18),
    ],
    ...{ repeats: 2, seed: Number(process.env.TASKMILL_SEED ?? 1), rounds: 8, leastDuringWork: 50 },
    moreFaults: {
      'kill Docker': () => kill(dockerServer, settings),
      async 'fill the disk'() {
        await disk.leaveFree(0);
        await sleep(4000);
        await disk.restore();
      },
    },
  });
});
