// Reads CircleCI's configuration, with its own commands and executors. Orbs are elsewhere, and are not read.
import { z } from 'zod';
import { lenient } from '../../../core/util/tree.ts';
import { Lines, listOf, Mapping, mapStrings, MAX_DEPTH, OTHER_SYSTEM, resolved, Strings, Text } from './draft.ts';
import type { Draft, Load, Script } from './draft.ts';
import { toolsInImage } from './images.ts';
import { describeCell, product, type Cell } from './matrix.ts';

const Config = z.object({ jobs: Mapping, commands: Mapping, executors: Mapping, workflows: Mapping });
type Config = z.infer<typeof Config>;
const Run = z.union([
  z.string().transform((command) => ({ command, environment: {}, working_directory: undefined })),
  z.object({ command: z.string(), environment: Strings, working_directory: Text }),
]);
const Machine = z.object({
  docker: listOf(z.object({ image: z.string(), name: Text, environment: Strings })),
  environment: Strings,
});

const PARAMETER = /<<\s*([\w.-]+)\s*>>/g;

/** A job, command or executor with these parameters, and its defaults for the rest. */
function applied(definition: unknown, given: Cell, scope = 'parameters'): Record<string, unknown> {
  const defaults = Object.entries(Mapping.parse(Mapping.parse(definition).parameters));
  const values = new Map(
    defaults.map(([name, each]) => [`${scope}.${name}`, given[name] ?? Mapping.parse(each).default ?? '']),
  );
  const filled = mapStrings(definition, (text) => {
    const [first] = text.matchAll(PARAMETER);
    if (first?.[0] === text) return values.get(first[1] ?? '') ?? text;
    return text.replace(PARAMETER, (all, name: string) => Text.parse(values.get(name)) ?? all);
  });
  return Mapping.parse(filled);
}

/** A step, or a job in a workflow, is a name alone or a name with its parameters. */
function callOf(entry: unknown): { name: string; given: unknown } {
  const [name = '', given] = typeof entry === 'string' ? [entry] : (Object.entries(Mapping.parse(entry))[0] ?? []);
  return { name, given };
}

function scriptsOf(steps: unknown, config: Config, depth = 0): Script[] {
  return [steps ?? []].flat().flatMap((step): Script[] => {
    const { name, given } = callOf(step);
    const run = name === 'run' && lenient(Run).parse(given);
    if (run) {
      const folder = run.working_directory;
      const cwd = folder && !/^[~/]/.test(folder) ? folder : undefined;
      return [{ run: run.command.replace(/<<[#/^ ][^<>\n]*>>/g, ''), cwd, env: resolved(run.environment) }];
    }
    if (depth >= MAX_DEPTH) return [];
    if (name === 'steps') return scriptsOf(given, config, depth + 1);
    const inner = Mapping.parse(given);
    if (name !== 'when' && name !== 'unless')
      return scriptsOf(applied(config.commands[name], inner).steps, config, depth + 1);
    const isOff = inner.condition === 'false' || inner.condition === '';
    const isOn = typeof inner.condition === 'string' && !isOff;
    return (name === 'when' ? isOff : isOn) ? [] : scriptsOf(inner.steps, config, depth + 1);
  });
}

function draftsOf(name: string, cell: Cell, config: Config): Draft[] {
  const job = applied(config.jobs[name], cell);
  const choice = typeof job.executor === 'string' ? { name: job.executor } : Mapping.parse(job.executor);
  const executorName = Text.parse(choice.name) ?? '';
  const executor = applied(config.executors[executorName], choice);
  if (job.macos || executor.macos || OTHER_SYSTEM.test(JSON.stringify([executorName, job.machine, executor.machine]))) {
    return [];
  }
  const { docker, environment } = Machine.parse({ ...executor, ...job });
  const [main, ...others] = docker;
  const env = resolved({ ...main?.environment, ...Strings.parse(executor.environment), ...environment });
  // An orb's executor, such as `python/default`, takes its version as `tag`.
  const image = main?.image ?? `${executorName.split('/')[0] ?? ''}:${Text.parse(choice.tag) ?? ''}`;
  return [
    {
      name,
      cell: describeCell(cell),
      scripts: scriptsOf(job.steps, config).map((script) => ({ ...script, env: { ...env, ...script.env } })),
      env,
      sidecars: others.map((each) => ({
        image: each.image,
        hosts: Lines.parse(each.name),
        settings: each.environment,
      })),
      tools: toolsInImage(image),
    },
  ];
}

/** The first format, in `circle.yml`, has one job in fixed phases. */
function firstFormat(root: Record<string, unknown>): Draft {
  const machine = Mapping.parse(root.machine);
  const env = resolved(Strings.parse(machine.environment));
  const commands = ['dependencies', 'database', 'test'].flatMap((phase) =>
    ['pre', 'override', 'post'].flatMap((part) => [Mapping.parse(root[phase])[part] ?? []].flat()),
  );
  const settings = { user: 'ubuntu', database: 'circle_test' };
  return {
    name: 'test',
    cell: '',
    scripts: commands.map((command) => ({ run: callOf(command).name, env })),
    env,
    // These two always ran.
    sidecars: [
      ...['postgresql:9.6', 'mysql:5.7'].map((image) => ({ image, settings })),
      ...Lines.parse(machine.services).map((image) => ({ image })),
    ],
    tools: Object.entries(machine).flatMap(([name, tool]) =>
      Lines.parse(Mapping.parse(tool).version).map((version) => ({ name, version })),
    ),
  };
}

export async function readCircle(source: string, load: Load): Promise<Draft[]> {
  const root = applied(await load(source), {}, 'pipeline.parameters');
  if (!root.jobs) return root.machine || root.test ? [firstFormat(root)] : [];
  const config = Config.parse(root);
  const calls = Object.values(config.workflows).flatMap((each) => [Mapping.parse(each).jobs ?? []].flat().map(callOf));
  return Object.keys(config.jobs).flatMap((name) => {
    const cells = calls
      .filter((call) => call.name === name)
      .flatMap(({ given }) => {
        const { matrix, requires: _requires, filters: _filters, ...parameters } = Mapping.parse(given);
        return product(Mapping.parse(Mapping.parse(matrix).parameters)).map((cell) => ({ ...parameters, ...cell }));
      });
    return (cells.length > 0 ? cells : [{}]).flatMap((cell) => draftsOf(name, cell, config));
  });
}
