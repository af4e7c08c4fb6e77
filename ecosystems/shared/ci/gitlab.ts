import { posix } from 'node:path';
import { z } from 'zod';
import {
  expandVariables,
  Image,
  Lines,
  listOf,
  Mapping,
  MAX_DEPTH,
  OTHER_SYSTEM,
  resolved,
  Strings,
  Text,
} from './draft.ts';
import type { Draft, Load, Sidecar, Variables } from './draft.ts';
import { toolsInImage } from './images.ts';
import { describeCell, product } from './matrix.ts';

type Job = Record<string, unknown>;

const Service = z.union([
  z.string().transform((name) => ({ name, alias: undefined, variables: {} })),
  z.object({ name: z.string(), alias: Text, variables: Strings }),
]);

/** A file, on top of the repository's own files that it includes. */
async function withIncludes(path: string, load: Load, depth = 0): Promise<Job> {
  const { include, ...own } = Mapping.parse(await load(posix.join('.', path)));
  const paths = [include ?? []].flat().flatMap((each) => Lines.parse(Mapping.parse(each).local ?? each));
  const included = depth < MAX_DEPTH ? await Promise.all(paths.map((each) => withIncludes(each, load, depth + 1))) : [];
  return merged([...included, own]);
}

function merged(parts: Job[]): Job {
  const variables = parts.flatMap((part) => Object.entries(Strings.parse(part.variables)));
  return Object.fromEntries([
    ...parts.flatMap((part) => Object.entries(part)),
    ['variables', Object.fromEntries(variables)],
  ]);
}

function extended(name: string, root: Job, depth = 0): Job {
  const job = Mapping.parse(root[name]);
  const parents = depth < MAX_DEPTH ? Lines.parse(job.extends) : [];
  return merged([...parents.map((parent) => extended(parent, root, depth + 1)), job]);
}

/** A service gets the job's variables, and is reached by its image's name or its aliases. */
function sidecarOf({ name, alias, variables }: z.infer<typeof Service>, env: Variables): Sidecar {
  const image = expandVariables(name, env);
  const hosts = [image.replace(/[:@].*/, '').replaceAll('/', '-'), ...(alias?.split(/[\s,]+/) ?? [])];
  const own = Object.entries(env).filter(([key]) => /^(POSTGRES|MYSQL|MARIADB)_/.test(key));
  return { image, hosts, settings: { ...Object.fromEntries(own), ...variables } };
}

export async function readGitLab(source: string, load: Load): Promise<Draft[]> {
  const root = await withIncludes(source, load);
  const { image, services, before_script: before, variables } = root;
  const defaults = merged([{ image, services, before_script: before, variables }, Mapping.parse(root.default)]);
  return Object.keys(root).flatMap((name) => {
    const job = merged([defaults, extended(name, root)]);
    if (name.startsWith('.') || !job.script || OTHER_SYSTEM.test(Lines.parse(job.tags).join())) return [];
    const cells = listOf(Mapping).parse(Mapping.parse(job.parallel).matrix).flatMap(product);
    return (cells.length > 0 ? cells : [{}]).map((cell) => {
      const env = resolved({ ...Strings.parse(job.variables), ...Strings.parse(cell) });
      return {
        name,
        cell: describeCell(cell),
        scripts: [{ run: Lines.parse([job.before_script, job.script]).join('\n'), env }],
        env,
        sidecars: listOf(Service)
          .parse(job.services)
          .map((service) => sidecarOf(service, env)),
        tools: toolsInImage(expandVariables(Image.parse(job.image) ?? '', env)),
      };
    });
  });
}
