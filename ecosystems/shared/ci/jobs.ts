// Reads the Linux jobs of GitHub Actions, Travis and CircleCI into the commands that they run.
import { posix } from 'node:path';
import { z } from 'zod';
import { folderPath, lenient, type Tree } from '../../../core/util/tree.ts';
import { parseScript } from '../shell-script.ts';
import { readDefinitions } from './definitions.ts';

export interface CiCommand {
  /** Without `sudo` and variables. The program has no folder. */
  words: string[];
  /** As it was written, with any folder. */
  program: string;
  cwd: string;
  env: Record<string, string>;
}

export interface CiJob {
  source: string;
  name: string;
  commands: CiCommand[];
}

interface Script {
  run: string;
  cwd?: string;
  env?: Record<string, string>;
}

const Strings = lenient(z.record(z.string(), z.string().catch('')));
const Defaults = lenient(z.object({ run: z.object({ 'working-directory': z.string() }) }));
const listOf = <T extends z.ZodType>(item: T) => z.array(lenient(item)).catch([]);
const StringList = z.union([z.string().transform((line) => [line]), z.array(z.string().catch(''))]).catch([]);

const ActionsJob = z.object({
  'runs-on': z.unknown().optional(),
  strategy: lenient(z.object({ matrix: z.record(z.string(), z.unknown()) })),
  env: Strings,
  defaults: Defaults,
  steps: listOf(
    z.object({
      run: lenient(z.string()),
      uses: lenient(z.string()),
      if: lenient(z.string()),
      with: Strings,
      env: Strings,
      'working-directory': lenient(z.string()),
    }),
  ),
});
const Actions = z.object({ env: Strings, defaults: Defaults, jobs: z.record(z.string(), lenient(ActionsJob)) });

const Travis = z.object({
  before_install: StringList,
  install: StringList,
  before_script: StringList,
  script: StringList,
  env: lenient(z.object({ global: StringList })),
  addons: lenient(z.object({ apt: z.object({ packages: StringList }) })),
});

const CircleStep = z.object({
  run: z.union([z.string(), z.object({ command: z.string() }).transform((run) => run.command)]),
});
const Circle = z.object({
  jobs: z.record(z.string(), lenient(z.object({ environment: Strings, steps: listOf(CircleStep) }))),
});

const OTHER_SYSTEM = /windows|macos|darwin|osx/i;

export async function readJobs(tree: Tree): Promise<CiJob[]> {
  return (await readDefinitions(tree)).flatMap(({ source, document }) => {
    const read = source.startsWith('.github') ? actionsJobs : source.startsWith('.travis') ? travisJobs : circleJobs;
    return read(document).map(([name, scripts]) => ({ source, name, commands: scripts.flatMap(commandsOf) }));
  });
}

function actionsJobs(document: unknown): [string, Script[]][] {
  const workflow = Actions.safeParse(document).data;
  return Object.entries(workflow?.jobs ?? {}).flatMap(([name, job]): [string, Script[]][] => {
    if (!job) return [];
    const cell = linuxCell(job.strategy?.matrix ?? {});
    const shared = { ...workflow?.env, ...job.env };
    const fill = (text: string) =>
      text.replace(/\$\{\{\s*(.*?)\s*\}\}/g, (_all, expression: string) => {
        const [, context, key = ''] = /^(matrix|env)\.([\w-]+)$/.exec(expression) ?? [];
        const value = context && (context === 'env' ? shared[key] : cell[key]);
        return value && !value.includes('${{') ? value : '';
      });
    if (OTHER_SYSTEM.test(fill(JSON.stringify(job['runs-on'] ?? '')))) return [];

    const scripts = job.steps.flatMap((step): Script[] => {
      const run = step?.uses?.startsWith('actions-rs/cargo')
        ? `cargo ${step.with?.command ?? ''} ${step.with?.args ?? ''}`
        : step?.run;
      if (!step || !run || (OTHER_SYSTEM.test(step.if ?? '') && !/!/.test(step.if ?? ''))) return [];
      const cwd = step['working-directory'] ?? (job.defaults ?? workflow?.defaults)?.run['working-directory'];
      const env = Object.entries({ ...shared, ...step.env }).filter(([, value]) => !value.includes('${{'));
      return [{ run: fill(run), cwd: cwd && fill(cwd), env: Object.fromEntries(env) }];
    });
    return [[name, scripts]];
  });
}

/** The first Linux cell of a matrix. */
function linuxCell({
  include,
  exclude: _exclude,
  ...axes
}: Record<string, unknown>): Record<string, string | undefined> {
  const isLinux = (value: unknown) => !OTHER_SYSTEM.test(JSON.stringify(value));
  const first = (values: unknown): unknown => (Array.isArray(values) ? values.find(isLinux) : undefined);
  const cell =
    Object.keys(axes).length > 0
      ? Object.fromEntries(Object.entries(axes).map(([key, values]) => [key, first(values)]))
      : first(include);
  return Strings.parse(cell) ?? {};
}

function travisJobs(document: unknown): [string, Script[]][] {
  const travis = Travis.safeParse(document).data;
  if (!travis) return [];
  const { addons, env, before_install: beforeInstall, install, before_script: beforeScript, script } = travis;
  const setUp = [
    `apt-get install ${addons?.apt.packages.join(' ') ?? ''}`,
    ...(env?.global ?? []).map((line) => `export ${line}`),
  ];
  // All of them run in one shell, so a `cd` lasts.
  return [['script', [{ run: [...setUp, ...beforeInstall, ...install, ...beforeScript, ...script].join('\n') }]]];
}

function circleJobs(document: unknown): [string, Script[]][] {
  return Object.entries(Circle.safeParse(document).data?.jobs ?? {}).map(([name, job]) => [
    name,
    job?.steps.flatMap((step) => (step ? [{ run: step.run, env: job.environment }] : [])) ?? [],
  ]);
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const PREFIX = /^(sudo|-E|env|export|time|travis_retry|travis_wait|then|do|else|xvfb-run)$/;

/** The commands of a script, each with the folder and the variables that those before it have left. */
export function commandsOf({ run, cwd = '.', env: given }: Script): CiCommand[] {
  const exported = { ...given };
  let folder = posix.join(cwd, '.');
  const lines = run.replace(/\\\r?\n/g, ' ').split('\n');
  return lines.flatMap((line) =>
    parseScript(line, new Map(Object.entries(exported))).flatMap(({ words }): CiCommand[] => {
      const start = words.findIndex((word) => !PREFIX.test(word) && !ASSIGNMENT.test(word));
      const assignments = words.slice(0, start < 0 ? undefined : start).map((word) => ASSIGNMENT.exec(word));
      const own = Object.fromEntries(assignments.flatMap((match) => (match ? [[match[1] ?? '', match[2] ?? '']] : [])));
      const [program, ...args] = start < 0 ? [] : words.slice(start);
      if (!program) Object.assign(exported, own);
      if (program === 'cd') folder = posix.join(folder, args[0] ?? '.', '.');
      if (!program || program === 'cd') return [];
      return [
        {
          words: [posix.basename(program), ...args],
          program,
          cwd: folderPath(folder),
          env: { ...exported, ...own },
        },
      ];
    }),
  );
}
