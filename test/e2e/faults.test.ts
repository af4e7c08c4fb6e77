import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, test } from 'vitest';
import { scratchHome } from '../infra/scratch.ts';
import { checkFaultRun } from '../support/fault-run.ts';
import { useFolders } from '../support/folders.ts';
import { mixedRepository } from '../support/hosted.ts';
import { testEngine } from '../support/services.ts';

const { newFolder, newRepository } = useFolders();
const { settings } = await scratchHome();

/** Other tests share the engine, so it is not killed here but cut off. test/heavy kills one. */
async function relayTo(endpoint: string) {
  const open = new Set<Socket>();
  const path = join(newFolder(), 'docker.sock');
  let isCut = false;
  const relay = createServer({ allowHalfOpen: true }, (socket) => {
    open.add(socket);
    pipeline(socket, connect({ path: endpoint.replace('unix://', ''), allowHalfOpen: true }), socket, () =>
      open.delete(socket),
    );
    if (isCut) socket.destroy();
  });
  await once(relay.listen(path), 'listening');
  onTestFinished(() => void relay.close());
  return {
    endpoint: `unix://${path}`,
    async cutOff() {
      isCut = true;
      for (const socket of open) socket.destroy();
      await sleep(1000);
      isCut = false;
    },
  };
}

test('after faults of every kind, resume gives what an undisturbed run does', async () => {
  const relay = await relayTo((await testEngine()).endpoint);
  await checkFaultRun({
    settings,
    env: { DOCKER_HOST: relay.endpoint },
    repositories: [await mixedRepository('acme/one', await newRepository(), 6)],
    ...{ repeats: 1, seed: 1, rounds: 1, leastDuringWork: 2 },
    moreFaults: { 'cut Docker off': () => relay.cutOff() },
  });
});
