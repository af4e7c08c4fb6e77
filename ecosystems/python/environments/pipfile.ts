import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { lenient, readData, type Tree } from '../../../core/util/tree.ts';
import { toRequirements, withMarker } from '../requirements.ts';

const Entry = z.union([z.string().transform((version) => ({ version })), z.looseObject({})]).pipe(
  z.object({
    version: z.string().catch(''),
    extras: z.array(z.string()).catch([]),
    markers: z.string().catch(''),
    sys_platform: lenient(z.string()),
    path: lenient(z.string()),
  }),
);

const Packages = z
  .record(z.string(), Entry)
  .catch({})
  .transform((table) =>
    toRequirements(
      Object.entries(table).flatMap(([name, { version, extras, markers, sys_platform: platform, path }]) => {
        const line = name + (extras.length > 0 ? `[${extras.join(',')}]` : '') + version.replace(/^\*$/, '');
        return path ? [] : withMarker(line, platform ? `sys_platform ${platform}` : markers);
      }),
    ),
  );

const Pipfile = z.object({
  packages: Packages,
  'dev-packages': Packages,
  requires: lenient(z.object({ python_version: z.string() })),
});

export function readPipfile(tree: Tree, folder: string) {
  return readData(tree, posix.join(folder, 'Pipfile'), parseToml, Pipfile);
}

/** The locked versions, as constraints. */
export async function readPipfileLock(tree: Tree, path: string): Promise<string[] | undefined> {
  const lock = await readData(tree, path, JSON.parse, z.object({ default: Packages, develop: Packages }));
  // Pipenv locks the two sections apart, and the first wins.
  const pins = [...(lock?.develop ?? []), ...(lock?.default ?? [])].map((line) =>
    /^([\w.-]+)[^;=]*(==[^;]+)/.exec(line),
  );
  const versions = new Map(pins.flatMap((pin) => (pin ? [[pin[1] ?? '', pin[2] ?? ''] as const] : [])));
  return lock && [...versions].map(([name, version]) => name + version);
}
