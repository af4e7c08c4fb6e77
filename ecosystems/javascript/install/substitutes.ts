// Decides what takes the place of a package that cannot be had, and keeps the record that a rebuild starts from.
import semver from 'semver';
import { z } from 'zod';
import { parseJson } from '../../../core/util/json.ts';
import type { Registry } from './registry.ts';
import { isTag, splitId, versionIn, type Wanted } from './specs.ts';
import { nearestTo, publishedBy, tagAsOf } from './versions.ts';

const mapOf = <T extends z.ZodType>(value: T) =>
  z
    .record(z.string(), value)
    .prefault({})
    .transform((record) => new Map(Object.entries(record)));

const Decisions = z.object({
  /** By `name@version`: the version that is installed for it, or null if the package is left out. */
  versions: mapOf(z.string().nullable()),
  /** By `name@tag`. */
  tags: mapOf(z.string()),
  /** By name: the version that takes the place of a git repository or a URL. */
  releases: mapOf(z.string()),
});

const MAX_CANDIDATES = 12;
/** For a package that has no version at all. */
const PLACEHOLDER = '0.0.0';

const isItself = (id: string, version: string | null) => id.endsWith(`@${version ?? ''}`);

/** A sentence for each package of a record that is not what the project asked for. */
export function describeStandIns(record: string): string[] {
  const { versions = [], releases = [] } = parseJson(Decisions, record) ?? {};
  return [
    ...[...releases].map(
      ([name, version]) => `the source of ${name} does not answer, so ${name}@${version} is asked for`,
    ),
    ...[...versions]
      .filter(([id, version]) => !isItself(id, version))
      .map(
        ([id, version]) =>
          `${id} cannot be had, ${version === null ? 'and is left out' : `so ${version} takes its place`}`,
      ),
  ];
}

/** The names of a record's packages of which no version could be had. */
export function leftOutIn(record: string): string[] {
  const versions = [...(parseJson(Decisions, record)?.versions ?? [])];
  return versions.flatMap(([id, version]) => (version === null ? splitId(id).name : []));
}

export class Substitutes {
  readonly decisions: z.infer<typeof Decisions>;
  /** It grows with each decision. */
  changes = 0;

  constructor(
    private readonly registry: Registry,
    private readonly before: string | undefined,
    record = '{}',
  ) {
    this.decisions = Decisions.parse(JSON.parse(record));
  }

  record(): string {
    const sorted = (_key: string, value: unknown): unknown =>
      value instanceof Map ? Object.fromEntries([...value].sort(([a], [b]) => (a < b ? -1 : 1))) : value;
    return `${JSON.stringify(this.decisions, sorted, 2)}\n`;
  }

  /** For the log. */
  describe(): string[] {
    const { versions, tags } = this.decisions;
    const late = [...versions].filter(([id, version]) => isItself(id, version));
    return [
      ...[...tags].map(([id, version]) => `${id} is taken to be ${version}`),
      ...late.map(([id]) => `${id} is taken although it is later than the date`),
      ...describeStandIns(this.record()),
    ].sort();
  }

  /** For a version whose tarball the registry lacks. */
  async replace(name: string, version: string): Promise<void> {
    const packument = await this.registry.packument(name);
    const published = publishedBy(packument, this.before);
    const nearest = nearestTo(version, published.length > 0 ? published : packument.versions);
    let substitute: string | null = null;
    for (const candidate of nearest.slice(0, MAX_CANDIDATES)) {
      if (!substitute && (await this.registry.tarball(name, candidate, 'HEAD'))) substitute = candidate;
    }
    this.set('versions', `${name}@${version}`, substitute);
  }

  /** Makes sure that a range or a tag can be resolved, given the versions that are on offer so far. */
  async provide({ name, spec }: Wanted, offered: readonly string[]): Promise<void> {
    const packument = await this.registry.packument(name);
    if (isTag(spec)) {
      if (this.decisions.tags.has(`${name}@${spec}`) || (spec === 'latest' && offered.length > 0)) return;
      const version = tagAsOf(packument, spec, this.before) ?? semver.sort([...packument.versions])[0] ?? PLACEHOLDER;
      this.set('tags', `${name}@${spec}`, version);
      return this.provide({ name, spec: version }, offered);
    }
    if (semver.validRange(spec, true) === null || semver.maxSatisfying(offered, spec, true)) return;
    const later = semver.minSatisfying(packument.versions, spec, true);
    const lowest = semver.minVersion(spec, true)?.version;
    if (later) this.set('versions', `${name}@${later}`, later);
    else if (lowest && !this.decisions.versions.has(`${name}@${lowest}`)) await this.replace(name, lowest);
  }

  /** For a dependency whose host does not answer. `locked` is the version that the lockfile gives it. */
  async release({ name, spec }: Wanted, locked: string | undefined): Promise<void> {
    const packument = await this.registry.packument(name);
    const named = semver.valid(locked) ?? versionIn(spec);
    const version = named ?? tagAsOf(packument, 'latest', this.before) ?? PLACEHOLDER;
    this.set('releases', name, version);
    await this.provide({ name, spec: version }, publishedBy(packument, this.before));
  }

  private set<Kind extends keyof typeof this.decisions>(
    kind: Kind,
    key: string,
    value: Kind extends 'versions' ? string | null : string,
  ): void {
    const decided: Map<string, string | null> = this.decisions[kind];
    if (decided.get(key) !== value) this.changes++;
    decided.set(key, value);
  }
}
