import { test } from 'vitest';
import { scratchHome } from '../infra/scratch.ts';
import { relayTo } from '../support/docker-relay.ts';
import { checkFaultRun } from '../support/fault-run.ts';
import { useFolders } from '../support/folders.ts';
import { mixedRepository } from '../support/hosted.ts';
import { testEngine } from '../support/services.ts';

const { newFolder, newRepository } = useFolders();
const { settings } = await scratchHome();

test('after faults of every kind, resume gives what an undisturbed run does', async () => {
  const relay = await relayTo((await testEngine()).endpoint, newFolder());
  await checkFaultRun({
    settings,
    env: { DOCKER_HOST: relay.endpoint },
    repositories: [await mixedRepository('acme/one', await newRepository(), 6)],
    ...{ repeats: 1, seed: 1, rounds: 1, leastDuringWork: 2 },
    moreFaults: { 'cut Docker off': () => relay.cutOff(1000) },
  });
});
