import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { captures } from '../../core/util/text.ts';
import { lenient, readData, readText, type Tree } from '../../core/util/tree.ts';
import { readPipfileLock } from './environments/pipfile.ts';
import { linesOf, parseIni } from './ini.ts';
import { fromPoetry, markerOf, pythonRangeOf } from './poetry.ts';
import { nameOf, normalName } from './requirement.ts';
import { toRequirements, withMarker, withoutComment } from './requirements.ts';
import { SetupScript } from './setup-script.ts';

/** What a package says about itself, in whichever of its three files. */
export interface Metadata {
  name?: string;
  /** PEP 440 specifiers, with `||` between Poetry's alternatives. */
  pythonRange?: string;
  /** From its classifiers. */
  pythons: string[];
  requires: string[];
  buildRequires: string[];
  /** The module that builds it, if it names one. Poetry's projects often name none. */
  backend?: string;
  isPoetry: boolean;
  /** Whether pyproject.toml has the `project` table of PEP 621. */
  hasProjectTable: boolean;
  extras: Map<string, string[]>;
  /** Dependency groups, `tests_require` and the like, which the installed package does not carry. */
  groups: Map<string, string[]>;
  isInstallable: boolean;
  /** The packages that Poetry takes from other folders of the repository. */
  fromFolders: string[];
  /** The file that must be run to learn all that it requires. */
  computedBy?: string;
}

const Strings = z.array(z.string()).catch([]);
const Table = <T extends z.ZodType>(value: T) => z.record(z.string(), value).catch({});
const PoetryEntry = z.union([z.string().transform((version) => ({ version })), z.looseObject({})]).pipe(
  z.object({
    version: z.string().default(''),
    python: lenient(z.string()),
    platform: lenient(z.string()),
    markers: lenient(z.string()),
    optional: lenient(z.boolean()),
    path: lenient(z.string()),
    extras: Strings,
  }),
);
/** A package may have several entries, each with its own condition. */
const PoetryTable = Table(z.union([z.array(PoetryEntry), PoetryEntry.transform((entry) => [entry])]));

const Hatch = z.object({
  envs: Table(z.object({ dependencies: Strings, 'extra-dependencies': Strings, features: Strings })),
});

const Pyproject = z.object({
  'build-system': lenient(z.object({ requires: Strings, 'build-backend': lenient(z.string()) })),
  project: lenient(
    z.object({
      name: lenient(z.string()),
      'requires-python': lenient(z.string()),
      dependencies: Strings,
      'optional-dependencies': Table(Strings),
      dynamic: Strings,
    }),
  ),
  'dependency-groups': Table(z.array(z.union([z.string(), z.object({ 'include-group': z.string() })]))),
  tool: lenient(
    z.object({
      poetry: lenient(
        z.object({
          name: lenient(z.string()),
          'package-mode': lenient(z.boolean()),
          extras: Table(Strings),
          dependencies: PoetryTable,
          'dev-dependencies': PoetryTable,
          group: Table(z.object({ dependencies: PoetryTable })),
        }),
      ),
      flit: lenient(
        z.object({
          metadata: z.object({
            module: z.string(),
            'requires-python': lenient(z.string()),
            requires: Strings,
            'requires-extra': Table(Strings),
          }),
        }),
      ),
      uv: lenient(z.object({ 'dev-dependencies': Strings })),
      pdm: lenient(z.object({ 'dev-dependencies': Table(Strings) })),
      hatch: lenient(Hatch),
    }),
  ),
});
type Pyproject = z.infer<typeof Pyproject>;

export async function readMetadata(tree: Tree, folder: string): Promise<Metadata> {
  const [toml, script, cfg] = await Promise.all(
    ['pyproject.toml', 'setup.py', 'setup.cfg'].map((name) => readText(tree, posix.join(folder, name))),
  );
  const pyproject = await readData(tree, posix.join(folder, 'pyproject.toml'), parseToml, Pyproject);
  const { project, tool: { poetry, flit } = {} } = pyproject ?? {};
  const setup = new SetupScript(script);
  const ini = parseIni(cfg);
  const option = (key: string) => [...setup.strings(key), ...listOf(ini.get('options')?.get(key))];
  const fromPoetryTable = poetryRequirements(poetry?.dependencies, false);
  const withOptional = poetryRequirements(poetry?.dependencies, true);
  const poetryPython = poetry?.dependencies.python?.[0]?.version;
  const extras = [
    ...setup.table('extras_require'),
    ...[...(ini.get('options.extras_require') ?? [])].map(([name, value]): Entry => [name, listOf(value)]),
  ].map(withConditionOfKey);
  // Poetry's extras only name dependencies, whose versions and conditions stand in its table.
  const poetryExtras = Object.entries(poetry?.extras ?? {}).map(
    ([extra, names]) =>
      [
        extra,
        names.flatMap((name) => {
          const declared = withOptional.filter((each) => nameOf(each) === nameOf(name));
          return declared.length > 0 ? declared : name;
        }),
      ] satisfies Entry,
  );
  const hatch = (await readData(tree, posix.join(folder, 'hatch.toml'), parseToml, Hatch)) ?? pyproject?.tool?.hatch;
  const hatchGroups = Object.entries(hatch?.envs ?? {}).map(([name, env]): Entry => {
    const features = project?.name && env.features.length > 0 ? [`${project.name}[${env.features.join(',')}]`] : [];
    return [name, [...env.dependencies, ...env['extra-dependencies'], ...features]];
  });
  const uncommented = [toml, script, cfg].flatMap((text) => linesOf(text).map(withoutComment)).join('\n');

  return {
    name:
      project?.name ??
      poetry?.name ??
      flit?.metadata.module ??
      ini.get('metadata')?.get('name') ??
      setup.strings('name').find((name) => /^[\w.-]+$/.test(name)),
    pythonRange:
      project?.['requires-python'] ??
      (poetryPython && pythonRangeOf(poetryPython)) ??
      flit?.metadata['requires-python'] ??
      option('python_requires').map(withoutComment).join(' '),
    pythons: captures(uncommented, /Programming Language :: Python :: (\d\.\d+)/g),
    requires: toRequirements([
      ...(project?.dependencies ?? []),
      ...fromPoetryTable,
      ...(flit?.metadata.requires ?? []),
      ...option('install_requires'),
      ...extras.flatMap(([name, lines]) => (name === '' ? lines : [])),
    ]),
    buildRequires: toRequirements([...(pyproject?.['build-system']?.requires ?? []), ...option('setup_requires')]),
    backend: pyproject?.['build-system']?.['build-backend'],
    isPoetry: poetry?.name !== undefined && script === undefined,
    hasProjectTable: project !== undefined,
    extras: tableOf([
      ...extras.filter(([name]) => name !== ''),
      ...Object.entries({
        ...flit?.metadata['requires-extra'],
        ...Object.fromEntries(poetryExtras),
        ...project?.['optional-dependencies'],
      }),
    ]),
    groups: tableOf([['test', option('tests_require')], ...(pyproject ? groupsOf(pyproject) : []), ...hatchGroups]),
    isInstallable:
      (script ?? project ?? poetry ?? flit ?? ini.get('metadata')) !== undefined && poetry?.['package-mode'] !== false,
    fromFolders: [poetry?.dependencies, ...Object.values(poetry?.group ?? {}).map((group) => group.dependencies)]
      .flatMap((table) => Object.entries(table ?? {}))
      .flatMap(([name, entries]) => (entries.some(({ path }) => path) ? normalName(name) : [])),
    computedBy: project?.dynamic.includes('dependencies')
      ? 'pyproject.toml'
      : !project && /install_requires|\bpbr\b/.test(script ?? '')
        ? 'setup.py'
        : undefined,
  };
}

type Entry = [name: string, requirements: string[]];

/** In setup.cfg, a list on one line has semicolons between its entries. A marker is recognised by its quotes. */
function listOf(value: string | undefined): string[] {
  return linesOf(value)
    .map(withoutComment)
    .flatMap((line) => (/['"]/.test(line) ? line : line.split(';')));
}

/** setuptools takes a key such as `test:python_version<"3"`. With no name, it adds to what is always required. */
function withConditionOfKey([key, lines]: Entry): Entry {
  const [name = '', ...marker] = key.split(':');
  return [name, toRequirements(lines).map((line) => withMarker(line, marker.join(':').trim()))];
}

function tableOf(entries: Entry[]): Map<string, string[]> {
  const table = new Map<string, string[]>();
  for (const [name, lines] of entries.filter(([, each]) => each.length > 0)) {
    table.set(normalName(name), [...(table.get(normalName(name)) ?? []), ...toRequirements(lines)]);
  }
  return table;
}

function groupsOf({ 'dependency-groups': groups, tool }: Pyproject): Entry[] {
  function expand(name: string, above: string[]): string[] {
    const items = above.includes(name) ? [] : (groups[name] ?? []);
    return items.flatMap((item) => (typeof item === 'string' ? item : expand(item['include-group'], [...above, name])));
  }
  return [
    ...Object.keys(groups).map((name): Entry => [name, expand(name, [])]),
    [
      'dev',
      [...poetryRequirements(tool?.poetry?.['dev-dependencies'], true), ...(tool?.uv?.['dev-dependencies'] ?? [])],
    ],
    ...Object.entries(tool?.poetry?.group ?? {}).map(([name, group]): Entry => [
      name,
      poetryRequirements(group.dependencies, true),
    ]),
    ...Object.entries(tool?.pdm?.['dev-dependencies'] ?? {}),
  ];
}

function poetryRequirements(table: z.infer<typeof PoetryTable> = {}, withOptional: boolean): string[] {
  return Object.entries(table).flatMap(([name, entries]) =>
    entries.flatMap((entry) => {
      const { version, optional, path, extras } = entry;
      if (name === 'python' || path || (optional && !withOptional)) return [];
      return withMarker(
        `${name}${extras.length > 0 ? `[${extras.join(',')}]` : ''}${fromPoetry(version)}`,
        markerOf(entry),
      );
    }),
  );
}

const Lockfile = z.object({
  package: z.array(
    z.object({
      name: z.string(),
      version: lenient(z.string()),
      source: lenient(z.object({ registry: lenient(z.string()) })),
    }),
  ),
});

/** The lockfile of uv, Poetry, PDM or Pipenv as constraints. A package locked at several versions is left to the date. */
export async function readLockfile(tree: Tree, folders: readonly string[]) {
  for (const source of folders.flatMap((folder) =>
    ['uv.lock', 'poetry.lock', 'pdm.lock'].map((name) => posix.join(folder, name)),
  )) {
    const packages = (await readData(tree, source, parseToml, Lockfile))?.package;
    const isOnly = (name: string) => packages?.filter((each) => each.name === name).length === 1;
    const pinned = packages?.filter(
      ({ name, version, source: from }) => version && isOnly(name) && (!from || from.registry),
    );
    if (pinned)
      return { source, constraints: toRequirements(pinned.map(({ name, version = '' }) => `${name}==${version}`)) };
  }
  const source = posix.join(folders[0] ?? '.', 'Pipfile.lock');
  const constraints = await readPipfileLock(tree, source);
  return constraints && { source, constraints };
}
