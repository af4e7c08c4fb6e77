// Reads a workflow of GitHub Actions, with the repository's own composite actions and reusable workflows.
import { posix } from 'node:path';
import { z } from 'zod';
import { WORKDIR } from '../../../core/image/recipe.ts';
import { lenient } from '../../../core/util/tree.ts';
import { Image, Lines, listOf, Mapping, MAX_DEPTH, OTHER_SYSTEM, Strings, Text } from './draft.ts';
import type { Draft, Load, Variables } from './draft.ts';
import { fill, known, mayRun, runnable, type Contexts } from './expressions.ts';
import { toolsInImage } from './images.ts';
import { cellsOf, describeCell } from './matrix.ts';

const Defaults = lenient(z.object({ run: z.object({ 'working-directory': z.string() }) }));
const Inputs = z
  .record(z.string(), z.object({ default: z.string() }).catch({ default: '' }))
  .catch({})
  .transform((inputs) => Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.default])));

const Workflow = z.object({
  on: lenient(z.object({ workflow_call: z.object({ inputs: Inputs }) })),
  env: Strings,
  defaults: Defaults,
  jobs: Mapping,
});
const Job = z.object({
  'runs-on': z.unknown().optional(),
  uses: Text,
  with: Strings,
  defaults: Defaults,
  container: lenient(
    z.union([z.string().transform((image) => ({ image, env: {} })), z.object({ image: Image, env: Strings })]),
  ),
  services: z.record(z.string(), lenient(z.object({ image: Image, env: Strings, ports: Lines }))).catch({}),
});
const Step = z.object({ run: Text, uses: Text, with: Strings, env: Strings, 'working-directory': Text });
type Step = z.infer<typeof Step>;
const Composite = z.object({ inputs: Inputs, runs: z.object({ steps: listOf(Mapping) }) });

/** Matrices multiply when workflows call each other. */
const MAX_DRAFTS = 1000;

const GITHUB = { workspace: WORKDIR };
const MACHINE = { runner: { os: 'Linux', arch: 'X64' }, github: GITHUB };

interface Scope {
  load: Load;
  contexts: Contexts;
  env: Variables;
  depth: number;
}

const variablesIn = (env: unknown, contexts: Contexts) => known(Strings.parse(fill(env, contexts)));

/** A job's steps that may run, with those of each composite action in its place. */
async function stepsOf(written: unknown, { load, contexts: given, env: shared, depth }: Scope): Promise<Step[]> {
  const steps: Step[] = [];
  for (const { if: condition, ...rest } of listOf(Mapping).parse(written)) {
    const env = { ...shared, ...variablesIn(rest.env, { ...given, env: shared }) };
    const contexts = { ...given, env };
    if (!mayRun(Text.parse(condition), contexts)) continue;
    const step = { ...Step.parse(fill(rest, contexts)), env };
    if (!step.uses?.startsWith('./')) steps.push(step);
    else if (depth < MAX_DEPTH) {
      const folder = posix.join(step.uses, '.');
      const file = (await load(posix.join(folder, 'action.yml'))) ?? (await load(posix.join(folder, 'action.yaml')));
      const action = Composite.safeParse(file).data;
      const github = { ...GITHUB, action_path: posix.join(WORKDIR, folder) };
      const inner = { ...given, github, inputs: { ...action?.inputs, ...step.with } };
      steps.push(...(await stepsOf(action?.runs.steps, { load, contexts: inner, env, depth: depth + 1 })));
    }
  }
  return steps;
}

/** What a step runs, also where an action runs it in its stead. */
function scriptOf({ run, uses = '', with: inputs }: Step): string | undefined {
  if (uses.startsWith('actions-rs/cargo')) return `cargo ${inputs.command ?? ''} ${inputs.args ?? ''}`;
  if (/^gradle\/|gradle-command-action/.test(uses) && inputs.arguments) return `gradle ${inputs.arguments}`;
  if (uses.includes('apt-') && inputs.packages) return `apt-get install ${inputs.packages.replace(/\s+/g, ' ')}`;
  if (/xvfb|headless-gui/i.test(uses)) return `Xvfb\n${inputs.run ?? ''}`;
  return uses.includes('retry') ? inputs.command : run;
}

function draftOf(job: z.infer<typeof Job>, steps: Step[], folder: string | undefined) {
  // Paths in a job begin with the folder that it checks the repository out to.
  const checkout = steps.find(({ uses, with: inputs }) => uses?.startsWith('actions/checkout') && !inputs.repository);
  const scripts = steps.flatMap((step) => {
    const run = scriptOf(step);
    const cwd = runnable(step['working-directory'] ?? step.with['working-directory'] ?? folder ?? '.');
    const within = posix.relative(posix.resolve(WORKDIR, checkout?.with.path ?? '.'), posix.resolve(WORKDIR, cwd));
    return run ? [{ run: runnable(run), cwd: within.startsWith('..') ? '.' : within, env: step.env }] : [];
  });
  const containers = Object.entries(job.services).flatMap(([label, service]) =>
    service?.image
      ? // A job in a container reaches a service by its label, and on its own port.
        [
          {
            image: service.image,
            hosts: [label],
            settings: known(service.env),
            ports: job.container ? [] : service.ports,
          },
        ]
      : [],
  );
  const fromActions = steps.flatMap(({ uses, with: inputs }) =>
    uses ? [{ image: uses.replace(/@.*/, ''), settings: known(inputs) }] : [],
  );
  const installed = steps.flatMap(({ with: inputs }) =>
    Object.entries(known(inputs)).flatMap(([key, version]) =>
      key.endsWith('-version') ? [{ name: key.replace(/-version$/, ''), version }] : [],
    ),
  );
  return {
    scripts,
    sidecars: [...containers, ...fromActions],
    tools: [...toolsInImage(job.container?.image), ...installed],
  };
}

export async function readWorkflow(source: string, load: Load, given?: Variables, depth = 0): Promise<Draft[]> {
  const workflow = Workflow.safeParse(await load(source)).data;
  if (!workflow) return [];
  const outer = { ...MACHINE, inputs: { ...workflow.on?.workflow_call.inputs, ...given } };
  const shared = variablesIn(workflow.env, outer);
  const drafts: Draft[] = [];
  for (const [name, written] of Object.entries(workflow.jobs)) {
    const { strategy, steps, env: own, if: condition, ...rest } = Mapping.parse(written);
    // A workflow that nothing here calls may be called with any inputs.
    if (given && !mayRun(Text.parse(condition), outer)) continue;
    const axes = fill(Mapping.parse(strategy).matrix, outer);
    for (const matrix of cellsOf(axes)) {
      // A matrix that another job computes is not known.
      const contexts = { ...outer, env: shared, matrix: typeof axes === 'string' ? undefined : matrix };
      const job = Job.parse(fill({ defaults: workflow.defaults, ...rest }, contexts));
      const cell = describeCell(matrix);
      if (OTHER_SYSTEM.test(runnable(JSON.stringify(job['runs-on'] ?? '')))) continue;
      if (job.uses?.startsWith('./') && depth < MAX_DEPTH && posix.join(job.uses) !== source) {
        const called = await readWorkflow(posix.join(job.uses), load, job.with, depth + 1);
        drafts.push(
          ...called.map((each) => ({ ...each, name: `${name} / ${each.name}`, cell: `${cell} ${each.cell}` })),
        );
      } else {
        const env = { ...known(job.container?.env ?? {}), ...shared, ...variablesIn(own, contexts) };
        const found = await stepsOf(steps, { load, contexts, env, depth: 0 });
        drafts.push({ name, cell, env, ...draftOf(job, found, job.defaults?.run['working-directory']) });
      }
      if (drafts.length > MAX_DRAFTS) return drafts;
    }
  }
  return drafts;
}
