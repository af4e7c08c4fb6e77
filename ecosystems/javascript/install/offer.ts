// What the package manager is shown of the registry: the versions of a date, the locked ones, and the substitutes.
import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { unique } from '../../../core/util/text.ts';
import type { Registry, Release } from './registry.ts';
import { splitId, tarballPath, wantedBy, withReleases, type Wanted } from './specs.ts';
import type { Substitutes } from './substitutes.ts';
import { publishedBy, sorted, tagAsOf } from './versions.ts';

export interface Checksums {
  integrity: string;
  shasum: string;
}

interface Demand {
  before: string | undefined;
  /** What the project's own manifests ask for. */
  direct: Wanted[];
  /** As `name@version`. */
  locked: Set<string>;
}

export class Offer {
  /** The tarballs that were asked for in vain, and those that were not, as `name@version`. */
  readonly missing = new Set<string>();
  readonly delivered = new Set<string>();
  private readonly shown = new Map<string, Release[]>();
  private readonly answers = new Map<string, { changes: number; json: string }>();

  constructor(
    private readonly registry: Registry,
    private readonly substitutes: Substitutes,
    private readonly demand: Demand,
  ) {}

  /** What any version that has been shown asks for. Only the package manager knows which of them it chose. */
  wanted(): Wanted[] {
    const all = [...this.demand.direct, ...[...this.shown.values()].flat().flatMap(wantedBy)];
    return [...new Map(all.map((each) => [`${each.name}@${each.spec}`, each])).values()];
  }

  wasShown(name: string): boolean {
    return this.shown.has(name);
  }

  async provide(wanted: Wanted): Promise<void> {
    await this.substitutes.provide(wanted, await this.versionsOf(wanted.name));
  }

  /** npm 6 asks again for each range that names a package. The answer changes only when a substitute is chosen. */
  async packumentJson(name: string, address: string): Promise<string> {
    const { changes } = this.substitutes;
    const known = this.answers.get(name);
    if (known?.changes === changes) return known.json;
    const json = JSON.stringify(await this.packument(name, address));
    // With no version on offer, the answer also depends on what has asked for the package so far.
    if (this.shown.get(name)?.length) this.answers.set(name, { changes, json });
    return json;
  }

  async packument(name: string, address: string): Promise<object> {
    const real = await this.registry.packument(name);
    // With no version on offer, the package manager would fail without naming the range that it wants.
    const certain = (await this.versionsOf(name)).length > 0 ? this.demand.direct : this.wanted();
    for (const wanted of certain.filter((each) => each.name === name)) await this.provide(wanted);

    const { versions: replaced, tags, releases } = this.substitutes.decisions;
    const offered = await this.versionsOf(name);
    const versions: Record<string, Release> = {};
    const time: Record<string, string | undefined> = {};
    for (const version of offered) {
      const source = replaced.has(`${name}@${version}`) ? replaced.get(`${name}@${version}`) : version;
      const release = real.release(source ?? '');
      const checksums = (await this.checksums(name, version)) ?? release.dist;
      const dist = { ...checksums, tarball: `${address}/${tarballPath(name, version)}` };
      versions[version] = Object.assign({ name, version }, withReleases(release, releases), { dist });
      time[version] = real.time[source ?? ''] ?? new Date(0).toISOString();
    }
    this.shown.set(name, Object.values(versions));

    const latest = tagAsOf(real, 'latest', this.demand.before) ?? offered.at(-1);
    const others = [...tags].flatMap(([id, version]) =>
      splitId(id).name === name ? [[splitId(id).spec, version] as const] : [],
    );
    return { name, versions, time, 'dist-tags': { latest, ...Object.fromEntries(others) } };
  }

  async tarball(name: string, version: string): Promise<Buffer | undefined> {
    const id = `${name}@${version}`;
    const substitute = this.substitutes.decisions.versions.get(id);
    const real =
      substitute === null
        ? await emptyPackage(name, version)
        : await this.registry.tarball(name, substitute ?? version);
    const body = real && substitute && substitute !== version ? marked(real, id) : real;
    (body ? this.delivered : this.missing).add(id);
    return body;
  }

  /** Those of the substitute, if the version has one. */
  async checksums(name: string, version: string): Promise<Checksums | undefined> {
    const substitute = this.substitutes.decisions.versions.get(`${name}@${version}`);
    const body = substitute === undefined || substitute === version ? undefined : await this.tarball(name, version);
    if (!body) return undefined;
    const integrity = `sha512-${createHash('sha512').update(body).digest('base64')}`;
    return { integrity, shasum: createHash('sha1').update(body).digest('hex') };
  }

  private async versionsOf(name: string): Promise<string[]> {
    const real = await this.registry.packument(name);
    const decided = [...this.substitutes.decisions.versions.keys()].map(splitId).filter((each) => each.name === name);
    const locked = real.versions.filter((version) => this.demand.locked.has(`${name}@${version}`));
    return sorted(unique([...publishedBy(real, this.demand.before), ...locked, ...decided.map(({ spec }) => spec)]));
  }
}

/** Caches go by checksum, so a substitute must differ from its original. Nothing reads the time in a gzip header. */
function marked(tarball: Buffer, id: string): Buffer {
  return Buffer.concat([
    tarball.subarray(0, 4),
    createHash('sha1').update(id).digest().subarray(0, 4),
    tarball.subarray(8),
  ]);
}

/** It cannot be loaded, as if it were absent. `typings: null` keeps TypeScript from looking for its types. */
async function emptyPackage(name: string, version: string): Promise<Buffer> {
  const archive = pack();
  const manifest = { name, version, description: 'Left out by Taskmill, as it could not be had', typings: null };
  archive.entry({ name: 'package/package.json', mtime: new Date(0) }, JSON.stringify(manifest));
  archive.finalize();
  return gzipSync(await buffer(Readable.from(archive)));
}
