import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { INTERPRETERS } from './runner-flags.ts';

/** Whether a path, from the repository's root, is among a command's targets. With none, it may be. */
export function reaches({ runner, cwd, targets }: TestCommand, path: string): boolean {
  const takesPartsOfPaths = runner === 'jest' || runner === 'vitest' || runner === 'bun';
  // After its folder, uvu takes a regular expression.
  const paths = runner === 'uvu' ? targets.slice(0, 1) : targets;
  return (paths.length > 0 ? paths : ['.']).some((target) => {
    const full = posix.join(cwd, target).replace(/\/$/, '');
    if (takesPartsOfPaths && target !== '.' && path.startsWith(full)) return true;
    return full === '.' || path === full || path.startsWith(`${full}/`) || picomatch.isMatch(path, full);
  });
}

function configurationOf({ argv }: TestCommand): string {
  // A script that starts the runner is a configuration too.
  if (INTERPRETERS.includes(argv[0] ?? '') && /^(?!.*node_modules).*\.[cm]?[jt]s$/.test(argv.at(-1) ?? ''))
    return argv.at(-1) ?? '';
  const flag = /^(-c|--config|--opts|--projects?|--selectProjects|--dir|--root(Dir)?)(=|$)/;
  return argv.filter((word, index) => flag.test(word) || flag.test(argv[index - 1] ?? '')).join(' ');
}

function includes(whole: TestCommand, part: TestCommand): boolean {
  if (whole.runner !== part.runner || whole.cwd !== part.cwd || whole.runner === 'exit-status') return false;
  if (configurationOf(whole) !== configurationOf(part)) return false;
  if (part.targets.length === 0) return whole.targets.length === 0;
  const paths = part.targets.map((target) => posix.join(part.cwd, target).replace(/\/$/, ''));
  if (whole.runner !== 'mocha' || whole.argv.includes('--recursive'))
    return paths.every((path) => reaches(whole, path));
  // Mocha looks no deeper than the folders that it is given, by default `test`.
  const targets = (whole.targets.length > 0 ? whole.targets : ['test']).map((target) => posix.join(whole.cwd, target));
  const patterns = targets.flatMap((target) => [target.replace(/\/$/, ''), posix.join(target, '*.*')]);
  return paths.every((path) => picomatch.isMatch(path, patterns));
}

/** Drops each call whose tests another call runs too. Of equal calls, the plainest stays. */
export function withoutRepeats(commands: TestCommand[]): TestCommand[] {
  const weight = (command: TestCommand) => Object.keys(command.env).length + command.argv.length;
  const plainestFirst = commands.toSorted((a, b) => weight(a) - weight(b));
  const outranks = (other: TestCommand, command: TestCommand) =>
    includes(other, command) &&
    (!includes(command, other) || plainestFirst.indexOf(other) < plainestFirst.indexOf(command));
  return commands.filter((command) => !commands.some((other) => outranks(other, command)));
}

/**
 * The dropped calls that run a touched test with other variables, such as another time zone. The bug may show only
 * there, so they run too, under a label.
 */
export function variantsOf(commands: TestCommand[], kept: TestCommand[], testFiles: string[]): TestCommand[] {
  const variablesOf = ({ env }: TestCommand) =>
    Object.entries(env)
      .map((entry) => entry.join('='))
      .join(' ');
  const seen = new Set(kept.map(variablesOf));
  return commands.flatMap((command) => {
    const label = variablesOf(command);
    if (seen.has(label) || !testFiles.some((file) => reaches(command, file))) return [];
    seen.add(label);
    return [{ ...command, label }];
  });
}
