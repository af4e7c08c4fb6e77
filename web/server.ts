import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { UsageError } from '../core/domain/errors.ts';
import type { Say } from '../infra/programs.ts';
import { hostOf, isWildcard } from './access.ts';
import { createApp } from './app.tsx';
import type { Dashboard } from './context.ts';
import { withQuery } from './links.ts';

/** Serves until `work` settles. It is given the address to open. */
export async function withServer(
  dashboard: Dashboard,
  { host, port, say }: { host: string; port: number; say: Say },
  work: (url: string) => Promise<unknown>,
): Promise<void> {
  const app = createApp(dashboard, say);
  const { key, publicUrl } = dashboard.access;
  // The first page opens connections and compiles queries, which no visitor should wait for.
  await app.request('/', { headers: { host: 'localhost', ...(key && { authorization: `Bearer ${key}` }) } });
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const { code } = error as NodeJS.ErrnoException;
    const flag = code === 'EADDRNOTAVAIL' ? '--host' : '--port';
    throw new UsageError(`Cannot listen at ${hostOf(host)}:${port} (${code ?? 'unknown'}). Give another ${flag}.`);
  });
  try {
    const reachable = isWildcard(host) ? 'localhost' : hostOf(host);
    const own = `http://${reachable}:${(server.address() as AddressInfo).port}/`;
    await work(publicUrl?.href ?? withQuery(own, { key }));
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
