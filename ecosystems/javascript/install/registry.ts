// The real registry. npm's own client reaches it, as that knows the build's proxy, mirror and login.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import semver from 'semver';
import { z } from 'zod';
import { lenient } from '../../../core/util/tree.ts';
import { strings } from '../manifest.ts';
import { tarballPath } from './specs.ts';
import { sorted } from './versions.ts';

/** What package managers read before they have the tarball, and this program passes on unread. */
const PASSED_ON = [
  ...['peerDependenciesMeta', 'dependenciesMeta', 'bundleDependencies', 'bundledDependencies', '_hasShrinkwrap', 'bin'],
  ...['directories', 'engines', 'os', 'cpu', 'libc', 'deprecated', 'scripts', 'hasInstallScript', 'gypfile'],
];

const Release = z.object({
  ...Object.fromEntries(PASSED_ON.map((field) => [field, z.unknown().optional()])),
  dependencies: lenient(strings),
  optionalDependencies: lenient(strings),
  peerDependencies: lenient(strings),
  dist: z
    .object({ tarball: lenient(z.string()), integrity: lenient(z.string()), shasum: lenient(z.string()) })
    .catch({}),
});
export type Release = z.infer<typeof Release>;
const LenientRelease = Release.catch({ dist: {} });

const Packument = z
  .object({
    versions: z.record(z.string(), z.unknown()).catch({}),
    time: strings.catch({}),
    'dist-tags': strings.catch({}),
  })
  .transform(({ versions: releases, time, 'dist-tags': tags }) => ({
    // Most of a package's releases may be later than the date, and are never read.
    release: (version: string) => LenientRelease.parse(releases[version]),
    versions: sorted(Object.keys(releases).filter((version) => semver.valid(version))),
    time,
    tags,
  }));
/** A package that the registry lacks has no versions. */
export type Packument = z.infer<typeof Packument>;

export interface Registry {
  packument(name: string): Promise<Packument>;
  /** Undefined if the registry lacks it. With `HEAD`, it is empty. */
  tarball(name: string, version: string, method?: 'HEAD'): Promise<Buffer | undefined>;
}

type Fetch = (path: string, options: object) => Promise<{ buffer(): Promise<Buffer> }>;

/** npm's store for downloads. Several processes may use it at once, and it checks what it reads. */
interface Cacache {
  get(folder: string, key: string): Promise<{ data: Buffer }>;
  put(folder: string, key: string, data: Buffer): Promise<unknown>;
}

/** Any other failure may pass, so nothing is replaced for it. */
const Refusal = z.object({ statusCode: z.literal([401, 403, 404, 410, 451]) });

/** The npm that came with the Node that runs this program. */
export const OWN_NPM = join(dirname(process.execPath), '../lib/node_modules/npm');

export function openRegistry(env: NodeJS.ProcessEnv): Registry {
  const fromNpm = createRequire(join(OWN_NPM, 'package.json'));
  const fetch = fromNpm('npm-registry-fetch') as Fetch;
  const cacache = fromNpm('cacache') as Cacache;
  const ini = fromNpm('ini') as { parse(text: string): object };
  const npmrc = env.npm_config_userconfig;
  const options = {
    ...(npmrc && existsSync(npmrc) && ini.parse(readFileSync(npmrc, 'utf8'))),
    ...(env.npm_config_registry && { registry: env.npm_config_registry }),
    retry: { retries: 3, factor: 3, minTimeout: 500 },
    timeout: 300_000,
    maxSockets: 16,
  };

  let answers: Promise<unknown> | undefined;
  async function get(path: string, method = 'GET'): Promise<Buffer | undefined> {
    try {
      return await (await fetch(path, { ...options, method })).buffer();
    } catch (error) {
      if (!Refusal.safeParse(error).success) throw error;
      // A mirror that refuses the login refuses everything, and lacks nothing.
      await (answers ??= fetch(tarballPath('semver', '5.0.0'), options).then((response) => response.buffer()));
      return undefined;
    }
  }

  const packuments = new Map<string, Promise<Packument>>();
  function packument(name: string): Promise<Packument> {
    const known = packuments.get(name);
    if (known) return known;
    const fetched = get(name.replace('/', '%2f')).then((body) => Packument.parse(JSON.parse(body?.toString() ?? '{}')));
    packuments.set(name, fetched);
    fetched.catch(() => packuments.delete(name));
    return fetched;
  }

  async function download(name: string, version: string, method?: 'HEAD'): Promise<Buffer | undefined> {
    const usual = tarballPath(name, version);
    const body = await get(usual, method);
    if (body) return body;
    // Some early releases, and some mirrors, name the file in another way.
    const listed = (await packument(name)).release(version).dist.tarball;
    return listed && !listed.endsWith(usual) ? get(listed, method) : undefined;
  }

  /** A release never changes, so the repository's other builds may have it. The package manager still checks its sum. */
  async function tarball(name: string, version: string, method?: 'HEAD'): Promise<Buffer | undefined> {
    const shared = env.SHARED_TARBALLS;
    if (!shared || method) return download(name, version, method);
    const key = `${name}@${version}`;
    const stored = await cacache.get(shared, key).catch(() => undefined);
    if (stored) return stored.data;
    const body = await download(name, version);
    if (body) await cacache.put(shared, key, body);
    return body;
  }

  return { packument, tarball };
}
