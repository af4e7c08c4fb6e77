// Changes a manifest so that it names nothing that cannot be had. Cargo has no setting that would do so: it fetches a
// git dependency even when `[patch]` replaces it, and resolves optional ones that no feature turns on.
import { z } from 'zod';

const Table = z.record(z.string(), z.unknown());
type Table = z.infer<typeof Table>;
const Features = z.record(z.string(), z.array(z.string())).catch({});

const tableOf = (value: unknown): Table => Table.safeParse(value).data ?? {};
const mapped = (table: unknown, change: (value: unknown, key: string) => unknown): Table =>
  Object.fromEntries(
    Object.entries(tableOf(table))
      .map(([key, value]) => [key, change(value, key)] as const)
      .filter(([, value]) => value !== undefined),
  );

/** Takes each git dependency from the registry, and leaves out the `dropped` crates. */
export function withReachableDependencies(manifest: Table, dropped: readonly string[]): Table {
  const gone = new Map<string, { isOptional: boolean }>();
  const isDropped = (spec: Table, name: string) => dropped.some((each) => each === (spec.package ?? name));

  function dependency(value: unknown, name: string): unknown {
    const spec = tableOf(value);
    if (isDropped(spec, name)) {
      gone.set(name, { isOptional: spec.optional === true });
      return undefined;
    }
    const { git, branch: _branch, tag: _tag, rev: _rev, ...rest } = spec;
    return git === undefined ? value : { version: '*', ...rest };
  }
  const override = (value: unknown, name: string) =>
    'git' in tableOf(value) || isDropped(tableOf(value), name) ? undefined : value;
  function section(value: unknown, key: string): unknown {
    if (key.endsWith('dependencies')) return mapped(value, dependency);
    if (key === 'workspace') return mapped(value, section);
    if (key === 'target') return mapped(value, (platform) => mapped(platform, section));
    if (key === 'patch') return mapped(value, (source) => mapped(source, override));
    return key === 'replace' ? mapped(value, override) : value;
  }

  const changed = mapped(manifest, section);
  if (gone.size === 0 || !('package' in manifest)) return changed;
  const features = Features.parse(manifest.features);
  // An optional dependency is also a feature, which others may name.
  for (const [name, { isOptional }] of gone) if (isOptional) features[name] ??= [];
  const namesGone = (entry: string) => gone.has(/^dep:(.*)|^(.*?)\??\//.exec(entry)?.slice(1).join('') ?? '');
  const kept = Object.entries(features).map(
    ([name, entries]) => [name, entries.filter((entry) => !namesGone(entry))] as const,
  );
  return { ...changed, features: Object.fromEntries(kept) };
}
