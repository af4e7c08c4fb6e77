import { posix } from 'node:path';
import { WORKDIR } from '../../../core/image/recipe.ts';

/** A program that a watched command started. A process has one for each program that it became. */
export interface Program {
  pid: number;
  parent: number;
  /** From the repository's root. */
  cwd: string;
  words: string[];
  /** The variables that the project's command set for it. */
  env: Record<string, string>;
}

/** Variables that shells and launchers set for their own use, or that differ on each run. */
const OF_THE_LAUNCHER = new RegExp(
  '^(_|PATH|PWD|OLDPWD|SHLVL|HOME|TERM|TMPDIR|COLOR|EDITOR|INIT_CWD|NODE|MFLAGS|VIRTUAL_ENV|PYTHONHASHSEED|PYTHONIOENCODING)$' +
    '|^(npm_|MAKE|TOX|NOX|PIP_|NYC_|COV|NODE_V8_COVERAGE|CARGO_|TASKMILL)|COLOR',
);
const IN_A_TEMPORARY_PLACE = /\/tmp\/|\/\.[nt]ox\b|\bnyc\b/;

/** In the order in which they started, without those outside the repository. The first record has the variables that all inherit. */
export function readPrograms(records: string): Program[] {
  const fields = records.split('\0').slice(0, -1);
  const programs: Program[] = [];
  let inherited: Set<string> | undefined;
  for (let start = 0; ;) {
    const [pid, parent, folder = '', count = ''] = fields.slice(start, start + 4);
    const firstVariable = start + 4 + Number(count);
    const end = fields.indexOf('', firstVariable);
    if (!/^\d+$/.test(count) || end < 0) return programs;
    const variables = fields.slice(firstVariable, end);
    inherited ??= new Set(variables);
    const cwd = posix.relative(WORKDIR, folder) || '.';
    if (folder.startsWith('/') && !cwd.startsWith('..')) {
      const words = fields.slice(start + 4, firstVariable);
      programs.push({ pid: Number(pid), parent: Number(parent), cwd, words, env: ownVariables(variables, inherited) });
    }
    start = end + 1;
  }
}

function ownVariables(variables: string[], inherited: ReadonlySet<string>): Program['env'] {
  const own = variables.flatMap((variable): [string, string][] => {
    const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)$/s.exec(variable) ?? [];
    const isOwn = name && !inherited.has(variable) && !OF_THE_LAUNCHER.test(name) && !IN_A_TEMPORARY_PLACE.test(value);
    return isOwn ? [[name, value]] : [];
  });
  return Object.fromEntries(own.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A program's process, and those that led to it, innermost first. */
export function lineageOf({ pid }: Program, programs: readonly Program[]): number[] {
  const parents = new Map(programs.toReversed().map((each) => [each.pid, each.parent]));
  const lineage: number[] = [];
  for (let id: number | undefined = pid; id !== undefined && !lineage.includes(id); id = parents.get(id))
    lineage.push(id);
  return lineage;
}

/** The programs that `recognise` knows, without any that one of those became or started: tests may run a runner too. */
export function outermost<Call>(programs: readonly Program[], recognise: (program: Program) => Call | undefined) {
  const found: { program: Program; call: Call }[] = [];
  for (const program of programs) {
    const call = recognise(program);
    if (call === undefined) continue;
    const lineage = lineageOf(program, programs);
    if (!found.some((earlier) => lineage.includes(earlier.program.pid))) found.push({ program, call });
  }
  return found;
}
