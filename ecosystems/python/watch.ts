import { posix } from 'node:path';
import { WORKDIR, type Recipe, type TestCommand } from '../../core/image/recipe.ts';
import { unique } from '../../core/util/text.ts';
import { fileIn, isUnder, readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { testCommand } from '../shared/plan.ts';
import { outermost, type Program } from '../shared/watch/programs.ts';
import { conventionalCommands, foldersOf, type OwnCommand, type Watcher } from '../shared/watch/watcher.ts';

/** Options that choose or load tests. The others are about reports, coverage and workers, which the grader decides. */
const VALUED =
  /^(-[cpkmoW]|--(ds|dc|ignore|ignore-glob|deselect|rootdir|confcutdir|import-mode|asyncio-mode|config-file))$/;
const OF_REPORTS =
  /^(-[vqsxlrn]|--(no-)?(cov|junit|html|tb|color|duration|verbose|quiet|capture|exitfirst|maxfail|numprocesses|dist|basetemp|showlocals|flake8|pep8|pylint|mypy|black|isort|reruns|timeout|log-))/;

export const watcher: Watcher = {
  commandsOf,
  skipped: 'py.?test|coverage|unittest|pip[0-9.]*|flake8|pylint|pep8|pycodestyle|mypy|black|isort|ruff|pre-commit',
  read(programs, project) {
    const calls = outermost(programs, (program) => callOf(program, project)).map(({ call }) => call);
    const reaching = calls.filter((call) => project.testFiles.some((file) => reaches(call, file)));
    // A second call usually runs the same tests in another setting, and two tests must never share an id.
    return { tests: reaching.slice(0, 1), build: [] };
  },
};

async function commandsOf({ merged }: Project, recipe: Recipe | undefined): Promise<OwnCommand[]> {
  const commands: OwnCommand[] = [];
  for (const cwd of foldersOf(recipe)) {
    const settings = await readText(merged, posix.join(cwd, 'pyproject.toml'));
    if (fileIn(merged, cwd, ['tox.ini', 'tox.toml']) !== undefined || settings?.includes('[tool.tox')) {
      const options = ['--skip-pkg-install', '--workdir=/tmp/tox', '-x', 'testenv.allowlist_externals=*'];
      commands.push({ argv: ['tox', '-e', 'py'], options, cwd, tool: 'tox' });
    }
    const sessions = (await readText(merged, posix.join(cwd, 'noxfile.py'))) ?? '';
    const session = /^def (unit(_?tests?)?|tests?|pytest)\(/m.exec(sessions)?.[1];
    if (session)
      commands.push({ argv: ['nox', '-s', session], options: ['--no-venv', '--no-install'], cwd, tool: 'nox' });
    commands.push(...(await conventionalCommands(merged, cwd)));
  }
  return commands;
}

function callOf({ words, cwd, env }: Program, { base, merged }: Project): TestCommand | undefined {
  const isRunner = (word: string, i: number) =>
    /(^|\/)py\.?test$/.test(word) && (words[i - 1] === '-m' || (i === 1 && /python/.test(words[0] ?? '')));
  const start = words.findIndex(isRunner);
  if (start < 0) return undefined;

  const options: string[] = [];
  const targets: string[] = [];
  const args = words.slice(start + 1);
  for (let word = args.shift(); word !== undefined; word = args.shift()) {
    const takesValue = VALUED.test(word) || (word.startsWith('-') && !word.includes('=') && isValue(word, args[0]));
    const group = takesValue ? [word, ...args.splice(0, 1)] : [word];
    if (!word.startsWith('-')) targets.push(pathOf(word));
    else if (!OF_REPORTS.test(word)) options.push(...group);
  }
  // A file that the pull request adds would stop the base state, so its folder is named.
  const inBase = (path: string) =>
    merged.paths.includes(path) && !base.paths.includes(path) ? posix.dirname(path) : path;
  const paths = unique(targets.map(inBase)).map((path) => posix.relative(cwd, path) || '.');
  return testCommand('pytest', ['python', '-m', 'pytest', ...options], { cwd, env, targets: paths });

  function pathOf(word: string): string {
    return posix.relative(WORKDIR, posix.resolve(WORKDIR, cwd, word.replace(/::.*/, ''))) || '.';
  }
  function isValue(option: string, next: string | undefined): boolean {
    if (next === undefined || next.startsWith('-')) return false;
    return /^--(cov|cov-config)$/.test(option) || !merged.paths.some((path) => isUnder(path, pathOf(next)));
  }
}

function reaches({ cwd, targets }: TestCommand, file: string): boolean {
  return (targets.length > 0 ? targets : ['.']).some((target) => isUnder(file, posix.join(cwd, target)));
}
