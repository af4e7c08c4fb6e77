import { Client, Connection } from '@temporalio/client';
import { expect, test } from 'vitest';
import { ensureTemporal, stopServices } from '../../infra/services/index.ts';
import { loopbackOnlyPrefix } from '../../infra/services/loopback-only.ts';
import { temporalServer } from '../../infra/services/temporal.ts';
import { probeTemporal } from '../../infra/services/temporal-probe.ts';
import { closedPort, inCommand, killHard, quiet, scratchHome } from './scratch.ts';

const { settings } = await scratchHome();

async function withClient<T>(work: (client: Client) => Promise<T>): Promise<T> {
  const server = await ensureTemporal(settings, quiet);
  const connection = await Connection.connect(server);
  return work(new Client({ connection, namespace: server.namespace })).finally(() => connection.close());
}

test('commands that start at once share one server', async () => {
  const commands = await Promise.all([1, 2, 3].map(() => inCommand('ensureTemporal', settings)));
  const server = await ensureTemporal(settings, (line) => expect.unreachable(line));

  expect(commands.flatMap(({ said }) => said)).toEqual(['Starting Temporal']);
  expect(commands.map(({ result }) => result)).toEqual([server, server, server]);
  expect((await fetch(server.uiUrl!)).status).toBe(200);
});

test('where the system allows it, neither the server nor its UI answers without the key', async () => {
  const server = await ensureTemporal(settings, quiet);
  const ui = new URL('/api/v1/namespaces', server.uiUrl);
  const [cookie = ''] = (await fetch(server.uiUrl!)).headers.get('set-cookie')?.split(';') ?? [];
  // The UI starts before the server, and tries to reach it again only after a pause.
  const namespaces = async () => (await fetch(ui, { headers: { cookie } })).text();
  await expect.poll(namespaces, { timeout: 60_000 }).toContain('default');

  const isOpen = {
    api: await probeTemporal({ ...server, apiKey: 'guess' }).then(
      () => true,
      () => false,
    ),
    ui: (await fetch(ui)).ok,
  };
  expect(isOpen).toEqual({ api: !loopbackOnlyPrefix(), ui: !loopbackOnlyPrefix() });
});

test('after kill -9 it comes back at the same address with its workflows', async () => {
  const before = await ensureTemporal(settings, quiet);
  await withClient(({ workflow }) => workflow.start('anything', { workflowId: 'kept', taskQueue: 'nobody' }));
  await killHard(temporalServer, settings);

  expect(await ensureTemporal(settings, quiet)).toEqual(before);
  expect((await withClient(({ workflow }) => workflow.getHandle('kept').describe())).status.name).toBe('RUNNING');
});

test('TEMPORAL_ADDRESS is checked, and so is its namespace', async () => {
  const given = await ensureTemporal(settings, quiet);
  const ensure = (temporal: typeof settings.temporal) => ensureTemporal({ ...settings, temporal }, quiet);

  expect(await ensure(given)).toEqual(given);
  await expect(ensure({ ...given, namespace: 'absent' })).rejects.toThrow(/absent is not found/);
  await expect(ensure({ ...given, tls: {} })).rejects.toThrow(/^Cannot use Temporal.*$/);
  await expect(ensure({ address: `127.0.0.1:${await closedPort()}`, namespace: 'default' })).rejects.toThrow(
    /^.*ECONNREFUSED.*TEMPORAL_ADDRESS.*$/,
  );
});

test('stopping ends the server', async () => {
  const temporal = await ensureTemporal(settings, quiet);

  expect(await stopServices(settings)).toEqual(['Temporal']);
  await expect(ensureTemporal({ ...settings, temporal }, quiet)).rejects.toThrow(/ECONNREFUSED/);
});
