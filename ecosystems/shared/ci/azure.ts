// Reads Azure Pipelines, with the repository's own templates.
import { posix } from 'node:path';
import { z } from 'zod';
import { Image, Lines, listOf, Mapping, mapStrings, MAX_DEPTH, OTHER_SYSTEM, Strings, Text } from './draft.ts';
import type { Draft, Load, Variables } from './draft.ts';
import { fill, runnable } from './expressions.ts';
import { toolsInImage } from './images.ts';
import { describeCell } from './matrix.ts';

type Entry = Record<string, unknown>;
type Level = 'stages' | 'jobs' | 'steps';

const Step = z.object({
  script: Text,
  bash: Text,
  task: Text,
  inputs: Strings,
  env: Strings,
  condition: Text,
  workingDirectory: Text,
});
const Containers = listOf(z.object({ container: z.string(), image: z.string(), env: Strings, ports: Lines }));

const TOOL_TASK = /^(?:Use)?(Python|Node|Go|Ruby|Java)(?:Version|Tool|ToolInstaller)?@/;
const isElsewhere = (condition = '') => OTHER_SYSTEM.test(condition) && !/\b(ne|not)\(|linux/i.test(condition);

/** Variables and parameters are a mapping, or a list in which each has its name. */
function byName(written: unknown, key: 'value' | 'default'): Entry {
  if (!Array.isArray(written)) return Mapping.parse(written);
  return Object.fromEntries(
    listOf(Mapping)
      .parse(written)
      .map((each) => [Text.parse(each.name) ?? '', each[key]]),
  );
}

/** A list with each template, and what stands under each condition, in its place. */
async function entriesOf(list: unknown, level: Level, from: string, load: Load, depth = 0): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const entry of depth > MAX_DEPTH ? [] : listOf(Mapping).parse(list)) {
    const [key = '', inner] = Object.entries(entry)[0] ?? [];
    const template = Text.parse(entry.template)?.replace(/@self$/, '');
    if (template) {
      const path = posix.join(template.startsWith('/') ? '.' : posix.dirname(from), template);
      const file = Mapping.parse(await load(path));
      const parameters = { ...byName(file.parameters, 'default'), ...Mapping.parse(entry.parameters) };
      entries.push(...(await entriesOf(fill(file[level], { parameters }), level, path, load, depth + 1)));
    } else if (!key.startsWith('${{')) entries.push({ ...entry, from });
    else if (!isElsewhere(key)) entries.push(...(await entriesOf(inner, level, from, load, depth + 1)));
  }
  return entries;
}

function draftOf(job: Entry, written: Entry[], variables: Variables, containers: z.infer<typeof Containers>) {
  const values = new Map(Object.entries({ 'Build.SourcesDirectory': '.', ...variables }));
  const withMacros = (value: unknown) =>
    mapStrings(value, (text) => text.replace(/\$\(([\w.]+)\)/g, (all, name: string) => values.get(name) ?? all));
  if (OTHER_SYSTEM.test(JSON.stringify(withMacros(job.pool ?? '')))) return undefined;
  const steps = listOf(Step)
    .parse(withMacros(written))
    .filter(({ condition }) => !isElsewhere(condition));
  // A macro that is left is a secret, or is set elsewhere.
  const plain = (all: Variables) => Object.entries(all).filter(([, value]) => !/\$[({[]/.test(value));
  const env = Object.fromEntries(
    plain(variables).map(([name, value]) => [name.toUpperCase().replaceAll('.', '_'), value]),
  );
  const named = (name: unknown) => containers.find(({ container }) => container === withMacros(name));
  return {
    env,
    scripts: steps.flatMap(({ script, bash, inputs, env: own, workingDirectory: cwd }) => {
      const run = script ?? bash ?? inputs.script;
      return run ? [{ run: runnable(run), cwd, env: { ...env, ...Object.fromEntries(plain(own)) } }] : [];
    }),
    sidecars: Object.entries(Mapping.parse(job.services)).flatMap(([label, name]) => {
      const found = named(name);
      return found
        ? [{ image: found.image, hosts: [label], settings: found.env, ports: job.container ? [] : found.ports }]
        : [];
    }),
    tools: [
      ...toolsInImage(named(job.container)?.image ?? Image.parse(withMacros(job.container))),
      ...steps.flatMap(({ task = '', inputs }) => {
        const name = TOOL_TASK.exec(task)?.[1]?.toLowerCase();
        const version = inputs.versionSpec ?? inputs.version;
        return name && version ? [{ name, version }] : [];
      }),
    ],
  };
}

export async function readAzure(source: string, load: Load): Promise<Draft[]> {
  const file = Mapping.parse(await load(source));
  const root = Mapping.parse(fill(file, { parameters: byName(file.parameters, 'default') }));
  const containers = Containers.parse(Mapping.parse(root.resources).containers);
  const within = (parent: Entry, level: Level) =>
    entriesOf(parent[level], level, Text.parse(parent.from) ?? source, load);
  const drafts: Draft[] = [];
  // A pipeline with one stage, or one job, may leave that level out.
  for (const stage of root.stages ? await within(root, 'stages') : [root]) {
    for (const own of stage.jobs ? await within(stage, 'jobs') : [stage]) {
      const job: Entry = { pool: stage.pool ?? root.pool, ...own };
      const steps = await within(job, 'steps');
      const cells = Object.values(Mapping.parse(Mapping.parse(job.strategy).matrix));
      for (const cell of cells.length > 0 ? cells : [{}]) {
        const variables = Strings.parse([...[root, stage, job].map((each) => byName(each.variables, 'value')), cell]);
        const draft = draftOf(job, steps, variables, containers);
        if (draft) drafts.push({ ...draft, name: Text.parse(job.job) ?? 'job', cell: describeCell(cell) });
      }
    }
  }
  return drafts;
}
