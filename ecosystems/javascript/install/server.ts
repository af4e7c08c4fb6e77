// A registry on loopback, which is the one interface that npm, Yarn and pnpm all have.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../../../core/domain/errors.ts';
import { REGISTRY_FAILED, say } from './log.ts';
import type { Offer } from './offer.ts';

const PATH = /^\/((?:@[^/]+\/)?([^/]+))(?:\/-\/(?:@[^/]+\/)?\2-(.+)\.tgz)?$/;

/** Gives its address. It lasts as long as the process. */
export async function serve(offer: Offer): Promise<string> {
  async function bodyFor(url: string): Promise<Buffer | string | undefined> {
    const [, name, , version] = PATH.exec(decodeURIComponent(new URL(url, address).pathname)) ?? [];
    if (!name) return undefined;
    return version ? offer.tarball(name, version) : offer.packumentJson(name, address);
  }

  // A busy client may use a connection again just as a timeout closes it, so there is none.
  const server = createServer({ keepAliveTimeout: 0 }, ({ url = '' }, response) => {
    bodyFor(url).then(
      (body) => {
        const type = typeof body === 'string' ? 'application/json' : 'application/octet-stream';
        response.writeHead(body ? 200 : 404, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
      },
      (error: unknown) => {
        say(REGISTRY_FAILED + messageOf(error));
        response.writeHead(502).end();
      },
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return address;
}
