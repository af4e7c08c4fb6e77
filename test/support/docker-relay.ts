import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** Other tests share the engine, so it is not killed here but cut off. test/heavy kills one. */
export async function relayTo(endpoint: string, folder: string) {
  const open = new Set<Socket>();
  const path = join(folder, 'docker.sock');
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
    async cutOff(ms: number) {
      isCut = true;
      for (const socket of open) socket.destroy();
      await sleep(ms);
      isCut = false;
    },
  };
}
