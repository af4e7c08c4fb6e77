import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { ensureDaemon, stopDaemon, type Daemon } from '../../infra/services/daemon.ts';
import { quiet, scratchHome } from './scratch.ts';

const { settings } = await scratchHome();

const SLOW_TO_LOAD = `
  import { createServer } from 'node:http';
  import { setTimeout as sleep } from 'node:timers/promises';
  await sleep(500);
  process.on('message', (text, listener) => {
    createServer((_request, response) => response.end(text.word)).listen(listener);
    setImmediate(() => process.disconnect());
  });
`;

const wordAt = async (port: number) => (await fetch(`http://127.0.0.1:${port}`)).text();

const slow: Daemon<number> = {
  name: 'Slow',
  faultReason: 'internal-error',
  stopSignal: 'SIGTERM',
  async prepare() {
    const listener = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(listener, 'listening');
    return {
      address: (listener.address() as AddressInfo).port,
      program: process.execPath,
      args: ['--input-type=module', '--eval', SLOW_TO_LOAD],
      listeners: [{ message: { word: 'ready' }, listener }],
    };
  },
  answers: (port) => wordAt(port).then(Boolean, () => false),
};

test('a server that is slow to load, as on a busy machine, still gets its sockets', async () => {
  onTestFinished(async () => {
    await stopDaemon(slow, settings);
  });
  expect(await wordAt(await ensureDaemon(slow, settings, quiet))).toBe('ready');
});
