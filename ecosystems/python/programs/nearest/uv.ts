import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Settings } from './settings.ts';

export const DEBIAN_PYTHON = '/usr/bin/python3';
const REGISTRY_FAILED =
  /Request failed after|HTTP status server error|429 Too Many|error sending request|NewConnectionError|ReadTimeoutError/;

export interface Outcome {
  isDone: boolean;
  output: string;
}

export interface Lists {
  requirements: string[];
  constraints: string[];
  overrides: string[];
  /** The packages that may be of any date. */
  undated: string[];
}

export interface Query {
  /** The lowest version of any date, and not the highest as of the recipe's. */
  isLowest?: boolean;
  needsWheel?: boolean;
}

/** What the search for nearest versions asks of the package manager. */
export interface Installer {
  install(lists: Lists): Outcome;
  /** The version that would be taken of one package by itself. */
  find(name: string, versions: string, query?: Query): string | undefined;
  /** Builds a wheel, under these constraints on its build tools, for `install` to find. */
  build(pin: string, tools: string[]): boolean;
}

export function run([program = '', ...args]: string[], env: Record<string, string> = {}): Outcome {
  const ended = spawnSync(program, args, { env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (ended.error) throw ended.error;
  const output = ended.stdout + ended.stderr;
  const [ofTheTool = ''] = output.replace(/\s+/g, ' ').split('build backend returned');
  // Neither a registry that does not answer nor a kill says anything about a package.
  if (ended.status !== 0 && (ended.signal ?? REGISTRY_FAILED.test(ofTheTool))) throw new Error(output);
  return { isDone: ended.status === 0, output };
}

/** `locked` is where the resolution is written. If that file is there, its versions are preferred. */
export function uvInstaller({ uv, python, oldPython, dates, onlyWheels }: Settings, locked: string): Installer {
  const work = mkdtempSync(join(tmpdir(), 'nearest-'));
  const target = oldPython ? ['--python', DEBIAN_PYTHON, '--python-version', oldPython] : ['--python', python];
  const built = `--find-links=${work}`;
  const pip = (...args: string[]) => [python, '-m', 'pip', '--no-cache-dir', ...args];

  function fileOf(name: string, lines: string[]): string {
    writeFileSync(join(work, name), `${lines.join('\n')}\n`);
    return join(work, name);
  }
  function uvPip(action: string, undated: string[], ...args: string[]): Outcome {
    const kept = dates.filter((option) => !undated.includes(option.split('=')[1] ?? ''));
    const lifted = undated.map((name) => `--exclude-newer-package=${name}=2100-01-01T00:00:00Z`);
    return run([
      uv,
      '--no-config',
      `--cache-dir=${work}/cache`,
      'pip',
      action,
      ...target,
      built,
      ...kept,
      ...lifted,
      ...args,
    ]);
  }
  function resolve(requirements: string[], undated: string[], ...options: string[]): Outcome {
    const wheels = onlyWheels.map((name) => `--only-binary=${name}`);
    const plain = ['--no-header', '--no-annotate'];
    return uvPip('compile', undated, ...plain, ...wheels, ...options, fileOf('wanted.txt', requirements));
  }
  function installWithPip(): Outcome {
    const together = run(pip('install', '--no-deps', built, '-r', locked));
    // pip words its failures in many ways, so each package is then tried by itself.
    for (const pin of together.isDone ? [] : readFileSync(locked, 'utf8').split('\n').filter(Boolean)) {
      const { isDone, output } = run(pip('install', '--no-deps', built, pin));
      if (!isDone) return { isDone, output: `Failed to build \`${pin}\`\n${output}` };
    }
    return { ...together, isDone: true };
  }

  return {
    install({ requirements, constraints, overrides, undated }) {
      const lists = ['-c', fileOf('constraints.txt', constraints), '--overrides', fileOf('overrides.txt', overrides)];
      const resolved = resolve(requirements, undated, ...lists, '-o', locked);
      if (!resolved.isDone) return resolved;
      return oldPython ? installWithPip() : uvPip('install', undated, '--no-deps', '-r', locked);
    },
    find(name, versions, { isLowest, needsWheel } = {}) {
      const options = [
        ...(isLowest ? ['--resolution=lowest-direct'] : []),
        ...(needsWheel ? [`--only-binary=${name}`] : []),
      ];
      const { isDone, output } = resolve([name + versions], isLowest ? [name] : [], '--no-deps', ...options);
      return (isDone ? /^[\w.-]+==(\S+)$/m : /Failed to (?:download and )?build\s+`[\w.-]+==([^`]+)/).exec(output)?.[1];
    },
    build(pin, tools) {
      if (!oldPython) uvPip('install', [], 'pip');
      const isolated = tools.length > 0 ? ['--use-pep517'] : [];
      return run(pip('wheel', '--no-deps', ...isolated, '-w', work, pin), {
        PIP_CONSTRAINT: fileOf('tools.txt', tools),
      }).isDone;
    },
  };
}
