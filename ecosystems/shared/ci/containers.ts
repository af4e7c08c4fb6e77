// Reads the files that describe a container for tests or development, each as one job.
import { posix } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { lenient, readData, readText, type Tree } from '../../../core/util/tree.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { expandVariables, Lines, Mapping, mapStrings, resolved, Strings, Text } from './draft.ts';
import type { Draft, Load, Sidecar, Variables } from './draft.ts';
import { toolsInImage } from './images.ts';

const EMPTY: Draft = { name: 'container', cell: '', scripts: [], env: {}, sidecars: [], tools: [] };

export async function readDockerfile(source: string, tree: Tree, given: Variables = {}): Promise<Draft> {
  const text = ((await readText(tree, source)) ?? '').replace(/^\s*#.*\n/gm, '').replace(/\\\r?\n/g, ' ');
  const buildArguments: Variables = {};
  const lines: string[] = [];
  const tools: Draft['tools'] = [];
  for (const [, keyword = '', rest = ''] of text.matchAll(/^\s*(FROM|ARG|ENV|RUN|CMD)\s+(?:--\S+\s+)*(.*)/gm)) {
    if (keyword === 'ARG') Object.assign(buildArguments, Strings.parse(rest.replace(/["']/g, '').trim()), given);
    else if (keyword === 'FROM') tools.push(...toolsInImage(expandVariables(rest, buildArguments).split(/\s/)[0]));
    else if (keyword === 'ENV') lines.push(`export ${rest.replace(/^(\w+)\s+(.*)/, '$1="$2"')}`);
    // A list is a program with its arguments.
    else lines.push(`(${rest.startsWith('[') ? rest.replace(/^\[|\]\s*$|(?<=")\s*,/g, ' ') : rest})`);
  }
  return { ...EMPTY, scripts: [{ run: lines.join('\n') }], tools };
}

const Compose = z.record(
  z.string(),
  lenient(
    z.object({
      image: Text,
      build: z.unknown().optional(),
      hostname: Text,
      container_name: Text,
      environment: Strings,
      ports: Lines,
      command: Lines,
    }),
  ),
);

export async function readCompose(source: string, load: Load): Promise<Draft> {
  const root = Mapping.parse(mapStrings(await load(source), (text) => expandVariables(text, {})));
  // The first format has its services at the top.
  const services = Object.entries(Compose.parse(Mapping.parse(root.services ?? root))).flatMap(([name, service]) =>
    service ? [{ ...service, name }] : [],
  );
  const own = services.filter(({ image, build }) => build !== undefined || toolsInImage(image).length > 0);
  const main = own.find(({ name }) => /test|sut/.test(name)) ?? own[0];
  const sidecars = services.flatMap(
    ({ name, image, hostname, container_name: alias, environment, ports }): Sidecar[] =>
      image ? [{ image, hosts: Lines.parse([name, hostname, alias]), settings: resolved(environment), ports }] : [],
  );
  const env = resolved(main?.environment ?? {});
  const [line = '', ...words] = main?.command ?? [];
  const run = words.length > 0 ? shellWords(line, ...words) : line;
  return {
    ...EMPTY,
    name: main?.name ?? 'services',
    scripts: [{ run, env }],
    env,
    sidecars,
    tools: toolsInImage(main?.image),
  };
}

const DevContainer = z.object({
  image: Text,
  dockerFile: Text,
  build: lenient(z.object({ dockerfile: Text, args: Strings })),
  features: Mapping,
  containerEnv: Strings,
  onCreateCommand: Lines,
  postCreateCommand: Lines,
});

/** JSON with comments and trailing commas is YAML once the comments are gone. */
function parseJsonWithComments(text: string): unknown {
  const bare = text.replace(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g, '$1').replaceAll('\t', ' ');
  return parseYaml(bare, { schema: 'failsafe', logLevel: 'error' });
}

export async function readDevContainer(source: string, tree: Tree): Promise<Draft> {
  const config = await readData(tree, source, parseJsonWithComments, DevContainer);
  if (!config) return EMPTY;
  const file = config.build?.dockerfile ?? config.dockerFile;
  const built = file ? await readDockerfile(posix.join(posix.dirname(source), file), tree, config.build?.args) : EMPTY;
  const features = Object.entries(config.features).map(([id, options]) => ({
    name: posix.basename(id).replace(/[:@].*/, ''),
    options: Strings.parse(options),
  }));
  const packages = features.flatMap(({ name, options }) =>
    name.startsWith('apt') ? (options.packages?.split(',') ?? []) : [],
  );
  const commands = [config.onCreateCommand, config.postCreateCommand].map((words) => words.join(' '));
  return {
    ...EMPTY,
    scripts: [...built.scripts, { run: [shellWords('apt-get', 'install', ...packages), ...commands].join('\n') }],
    env: resolved(config.containerEnv),
    tools: [
      ...built.tools,
      ...toolsInImage(config.image),
      ...features.flatMap(({ name, options: { version } }) => (version ? [{ name, version }] : [])),
    ],
  };
}
