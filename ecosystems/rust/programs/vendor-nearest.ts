// Runs `cargo vendor` with the locked versions or those of a date, and the nearest ones where the registry lacks those.
//   vendor-nearest DATE OWN_CRATES ARGUMENT…
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { REGISTRIES } from '../../../core/image/network/network.ts';
import { download } from '../../shared/download.ts';
import { DatedIndex, releasesIn, undownloadableIn, unlocked, unresolvedIn } from '../crate-index.ts';

const MAX_ROUNDS = 100;
const { CARGO_REGISTRIES_MIRROR_INDEX: mirror, CARGO_REGISTRIES_MIRROR_TOKEN: token } = process.env;
const registry = mirror?.replace(/^sparse\+|\/$/g, '') ?? REGISTRIES.crates.url;

const [date = '', own = '', ...args] = process.argv.slice(2);
const manifests = args.flatMap((word) => /^--(?:manifest-path|sync)=(.*)/.exec(word)?.[1] ?? []);
const index = new DatedIndex(date, own.split(','));
const fetched = new Map<string, Promise<Buffer | undefined>>();
const limit = pLimit(8);

async function answer(path: string): Promise<string | undefined> {
  // Only the index is read through this server, so the address for downloads is never used.
  if (path === '/config.json') return JSON.stringify({ dl: registry });
  const file = fetched.get(path) ?? limit(download, registry + path, token ? ['-H', `Authorization: ${token}`] : []);
  fetched.set(path, file);
  const content = await file;
  return content && index.view(basename(path), releasesIn(content.toString()));
}

// A failure of the registry is left unhandled, and so ends the program with its message.
const server = createServer(({ url = '' }, response) => {
  void answer(url).then((body) => response.writeHead(body === undefined ? 404 : 200).end(body));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const throughServer = [
  "--config=source.crates-io.replace-with='dated'",
  `--config=source.dated.registry='sparse+http://127.0.0.1:${(server.address() as AddressInfo).port}/'`,
];

/** Returns its errors if it fails. */
async function cargo(words: string[], env: NodeJS.ProcessEnv = {}): Promise<string | undefined> {
  const child = spawn('cargo', words, { env: { ...process.env, ...env }, stdio: ['ignore', 'inherit', 'pipe'] });
  const [errors] = await Promise.all([text(child.stderr), once(child, 'close')]);
  return child.exitCode === 0 ? undefined : errors;
}

async function resolveAndVendor(): Promise<string | undefined> {
  for (const manifest of manifests) {
    const update = ['update', '--workspace', `--manifest-path=${manifest}`, ...throughServer];
    const errors = await cargo(update, { no_proxy: '127.0.0.1' });
    if (errors !== undefined) return errors;
  }
  return cargo(args);
}

/** Returns whether a lockfile had the crate. */
function unlock(name: string): boolean {
  const lockfiles = manifests.map((path) => path.replace(/toml$/, 'lock')).filter((path) => existsSync(path));
  const changed = lockfiles.filter((path) => {
    const before = readFileSync(path, 'utf8');
    writeFileSync(path, unlocked(before, name));
    return unlocked(before, name) !== before;
  });
  return changed.length > 0;
}

/** Returns what it changed, if anything. */
function giveWay(errors: string): string | undefined {
  const absent = undownloadableIn(errors);
  if (absent) {
    unlock(absent.name);
    return index.hide(absent.name, absent.version) ? `${absent.name} ${absent.version} cannot be had` : undefined;
  }
  const wanted = unresolvedIn(errors);
  if (!wanted) return undefined;
  if (unlock(wanted.name)) return `${wanted.name} is no longer locked`;
  const version = index.showNext(wanted.name, wanted.requirement);
  return version && `${wanted.name} ${version} is allowed, although it came later`;
}

for (let round = 1; ; round++) {
  const errors = await resolveAndVendor();
  const change = errors && round < MAX_ROUNDS ? giveWay(errors) : undefined;
  console.error(change ?? errors ?? 'The crates are vendored.');
  if (!change) process.exit(errors === undefined ? 0 : 1);
}
