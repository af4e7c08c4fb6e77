import { basename, dirname, relative, resolve } from 'node:path';
import { escapePattern } from '../../../core/util/text.ts';
import { runEachFile } from '../../../grader/event-runs.ts';
import { expandLikeShell, glob, isSelected } from '../../../grader/paths.ts';
import type { Runner } from '../../../grader/runner.ts';
import { valuesOf, withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { runWithHook } from './hooked.ts';

const SCRIPT = String.raw`\w\.([mc]js|[jt]sx?)$`;
const TEST = String.raw`((^|/)(tests?|__tests?__)/.*|\.(tests?|spec)|^tests?)\.([mc]js|[jt]sx?)$`;

/** What `uvu FOLDER PATTERN` would run. Its patterns are regular expressions. */
function findTests(argv: string[], targets: string[], cwd: string): string[] {
  const [given, pattern = given ? SCRIPT : TEST] = targets;
  const folder = resolve(
    cwd,
    valuesOf(argv, ['-C', '--cwd']).at(-1) ?? '.',
    expandLikeShell([given ?? '.'], cwd)[0] ?? '',
  );
  try {
    const wanted = new RegExp(pattern, 'i');
    const ignored = valuesOf(argv, ['-i', '--ignore']).map((source) => new RegExp(source, 'i'));
    const isTest = (name: string) => wanted.test(name) && !ignored.some((each) => each.test(name));
    return glob(['**'], folder).filter((file) => isTest(relative(folder, file)));
  } catch {
    // uvu refuses a pattern that is no regular expression too.
    return [];
  }
}

export const uvu: Runner = {
  run(command, context) {
    const argv = withoutManagedFlags('uvu', command.argv);
    const files = findTests(argv, command.targets, context.cwd).filter((file) => isSelected(file, context.only));
    return runEachFile(files, (file) => {
      const call = [...argv, dirname(file), `^${escapePattern(basename(file))}$`];
      return runWithHook(context, 'uvu.cjs', call, { file });
    });
  },
};
