// The lockfiles of dep, Glide, godep and govendor.
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { lenient, readData, readText, type Tree } from '../../../core/util/tree.ts';
import { requirementsOf } from '../proxy/stand-in.ts';
import type { Pin } from './job.ts';

const Text = lenient(z.string());
const listOf = <T extends z.ZodRawShape>(shape: T) => z.array(z.object(shape)).catch([]);

function pin(path: string, ...revisions: (string | undefined)[]): Pin {
  const matching = (pattern: RegExp) => revisions.find((revision) => pattern.test(revision ?? ''));
  return { path, tag: matching(/^v?\d+\.\d+\.\d+$/), commit: matching(/^[0-9a-f]{12,40}$/) };
}

const GlideImports = listOf({ name: z.string(), version: Text });
const FORMATS: Record<string, { parse: (text: string) => unknown; schema: z.ZodType<Pin[]> }> = {
  'Gopkg.lock': {
    parse: parseToml,
    schema: z
      .object({ projects: listOf({ name: z.string(), version: Text, revision: Text }) })
      .transform(({ projects }) => projects.map(({ name, version, revision }) => pin(name, version, revision))),
  },
  'glide.lock': {
    parse: parseYaml,
    schema: z
      .object({ imports: GlideImports, testImports: GlideImports })
      .transform(({ imports, testImports }) =>
        [...imports, ...testImports].map((each) => pin(each.name, each.version)),
      ),
  },
  'Godeps/Godeps.json': {
    parse: JSON.parse,
    schema: z
      .object({ Deps: listOf({ ImportPath: z.string(), Comment: Text, Rev: Text }) })
      .transform(({ Deps }) => Deps.map(({ ImportPath, Comment, Rev }) => pin(ImportPath, Comment, Rev))),
  },
  'vendor/vendor.json': {
    parse: JSON.parse,
    schema: z
      .object({ package: listOf({ path: z.string(), versionExact: Text, revision: Text }) })
      .transform((file) => file.package.map(({ path, versionExact, revision }) => pin(path, versionExact, revision))),
  },
};

/** The first lockfile that a tree has. A go.mod serves as one where the pull request adds it. */
export async function readLockfile(tree: Tree): Promise<{ path: string; pins: Pin[] } | undefined> {
  const manifest = await readText(tree, 'go.mod');
  if (manifest) {
    const pins = requirementsOf(manifest).map(({ path, version }) => pin(path, ...version.split(/[-+]/).slice(-2)));
    return { path: 'go.mod', pins };
  }
  for (const [path, { parse, schema }] of Object.entries(FORMATS)) {
    const pins = await readData(tree, path, parse, schema);
    if (pins) return { path, pins };
  }
  return undefined;
}
