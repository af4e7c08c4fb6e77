// A company's network: a mirror behind its own authority and a login, and a proxy behind a login. Both only pass
// requests on to the public registries.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline, Readable, type Duplex } from 'node:stream';
import { execa } from 'execa';
import { afterAll } from 'vitest';
import { mirrorVariable, REGISTRIES, REGISTRY_NAMES } from '../../core/image/network/network.ts';
import { authoritiesOf } from '../../infra/host-certificates.ts';
import { settings, testEngine } from './services.ts';

/** The registries, and the other hosts from which their clients download. */
const ORIGINS = [
  ...Object.values(REGISTRIES).map(({ url }) => new URL(url).origin),
  ...['https://files.pythonhosted.org', 'https://static.crates.io', 'http://security.debian.org'],
];
const originOf = (host: string | undefined) => ORIGINS.find((origin) => new URL(origin).hostname === host);
const ignore = () => undefined;

export async function startCompany(folder: string) {
  const { docker, buildNetwork } = await testEngine();
  const ip =
    buildNetwork === 'host' ? '127.0.0.1' : (await docker.getNetwork('bridge').inspect()).IPAM!.Config![0]!.Gateway!;
  const password = `${randomBytes(12).toString('hex')}@/:`;
  const login = `tester:${encodeURIComponent(password)}`;
  const basic = `Basic ${Buffer.from(`tester:${password}`).toString('base64')}`;
  const { key, cert, authority } = await makeCertificate(folder, ip);
  /** The hosts that each has passed a request on to. */
  const served = { mirror: new Set<string>(), proxy: new Set<string>() };

  async function passOn(url: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const answer = await fetch(url, { method: request.method, headers: { accept: request.headers.accept ?? '*/*' } });
    const type = answer.headers.get('content-type') ?? '';
    response.writeHead(answer.status, { 'content-type': type });
    if (/json|html/.test(type) && !/\.(zst|bz2)$/.test(url)) {
      const localise = (text: string, origin: string) =>
        text.replaceAll(`${origin}:443`, origin).replaceAll(origin, `${mirrorUrl}/${new URL(origin).host}`);
      const text = ORIGINS.reduce(localise, await answer.text());
      // Cargo sends its login with a download only if the index asks for that.
      const isCargoConfig = url === `${REGISTRIES.crates.url}/config.json`;
      response.end(isCargoConfig ? JSON.stringify({ ...(JSON.parse(text) as object), 'auth-required': true }) : text);
    } else pipeline(answer.body ? Readable.fromWeb(answer.body) : [], response, ignore);
  }

  const mirror = createTlsServer({ key, cert }, (request, response) => {
    const [, host, ...path] = (request.url ?? '').split('/');
    const origin = originOf(host);
    if (request.headers.authorization !== basic)
      response.writeHead(401, { 'www-authenticate': 'Basic realm="m"' }).end();
    else if (!host || !origin) response.writeHead(404).end();
    else {
      served.mirror.add(host);
      passOn(`${origin}/${path.join('/')}`, request, response).catch(() => response.destroy());
    }
  });

  const proxy = createServer((request, response) => {
    const url = URL.parse(request.url ?? '');
    if (request.headers['proxy-authorization'] !== basic)
      response.writeHead(407, { 'proxy-authenticate': 'Basic' }).end();
    else if (!url || !originOf(url.hostname)) response.writeHead(403).end();
    else passOn(url.href, request, response).catch(() => response.destroy());
  }).on('connect', ({ url = '', headers }, socket: Duplex) => {
    const host = url.replace(/:443$/, '');
    socket.on('error', ignore);
    if (headers['proxy-authorization'] !== basic || !originOf(host)) {
      const challenge = ['Proxy-Authenticate: Basic realm="p"', 'Connection: close', 'Content-Length: 0'];
      socket.end(['HTTP/1.1 407 Refused', ...challenge, '', ''].join('\r\n'));
      return;
    }
    served.proxy.add(host);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(443, host), socket, ignore);
  });

  const listen = async (server: Server) => {
    await once(server.listen(0, ip), 'listening');
    return `${ip}:${(server.address() as AddressInfo).port}`;
  };
  // apt takes any server that has the proxy's host name for the proxy.
  const [mirrorAt, proxyAt] = [await listen(mirror), (await listen(proxy)).replace('127.0.0.1', 'localhost')];
  const mirrorUrl = `https://${mirrorAt}`;
  const bundle = join(folder, 'bundle.pem');
  await writeFile(bundle, [authority, ...authoritiesOf(settings).extra].join(''));
  const throughProxy = (who: string) => ({
    http_proxy: `http://${who}@${proxyAt}`,
    https_proxy: `http://${who}@${proxyAt}`,
    no_proxy: ip,
  });
  const mirrors = REGISTRY_NAMES.map((name): [string, string] => [
    mirrorVariable(name),
    REGISTRIES[name].url.replace(/^https?:\/\//, `https://${login}@${mirrorAt}/`),
  ]);

  return {
    served,
    /** What no image or log may hold. */
    secrets: [password.slice(0, 24), basic.slice(6), authority.split('\n')[2]!],
    withProxy: throughProxy(login),
    withRefusingProxy: throughProxy('tester:wrong'),
    /** The proxy refuses, so nothing can go round the mirror. */
    withMirror: { ...throughProxy('tester:wrong'), ...Object.fromEntries(mirrors), NODE_EXTRA_CA_CERTS: bundle },
    close() {
      for (const server of [mirror, proxy]) server.close().closeAllConnections();
    },
  };
}

/** Sends the examples' builds the way that TASKMILL_THROUGH names: `mirror` or `proxy`. Call it at the top of the file. */
export async function companyVariables(folder: string): Promise<Record<string, string>> {
  if (!process.env.TASKMILL_THROUGH) return {};
  const company = await startCompany(folder);
  afterAll(() => company.close());
  return process.env.TASKMILL_THROUGH === 'proxy' ? company.withProxy : company.withMirror;
}

export async function makeCertificate(cwd: string, ip: string) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2'.split(' ');
  await execa('openssl', [...request, '-subj', '/CN=Company', '-keyout', 'ca.key', '-out', 'ca.pem'], { cwd });
  const extensions = ['-addext', `subjectAltName=IP:${ip}`, '-addext', 'basicConstraints=CA:false'];
  const signed = ['-CA', 'ca.pem', '-CAkey', 'ca.key', '-keyout', 'key.pem', '-out', 'cert.pem'];
  await execa('openssl', [...request, '-subj', '/CN=Mirror', ...extensions, ...signed], { cwd });
  const read = (name: string) => readFile(join(cwd, name), 'utf8');
  return { key: await read('key.pem'), cert: await read('cert.pem'), authority: await read('ca.pem') };
}
