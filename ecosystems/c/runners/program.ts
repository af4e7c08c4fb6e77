import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ask, watch, type RunContext, type Runner } from '../../../grader/runner.ts';
import { withPrintedCases } from '../readers/printed-cases.ts';
import { byExitStatus, runUnits, selectUnits, type Unit } from './native-programs.ts';

/**
 * One test program, script or Make target, and `targets` are the test files that it is made of. If `argv` has `{path}`
 * or `{name}`, it is run once for each of them.
 */
export const program: Runner = {
  run({ argv, targets, build }, context) {
    if (argv.includes('{path}') || argv.includes('{name}')) {
      const present = targets.filter((path) => existsSync(resolve(context.cwd, path)));
      return runUnits(
        selectUnits(
          present.map((path) => scriptUnit(argv, path, context)),
          context,
        ),
        context,
      );
    }
    const [name = '', ...args] = argv;
    const unit: Unit = {
      sources: (targets.length > 0 ? targets : ['.']).map((path) => resolve(context.cwd, path)),
      build: build ? () => context.execute({ argv: ['bash', '-c', build] }) : undefined,
      program: name.includes('/') ? { argv: [resolve(context.cwd, name), ...args] } : undefined,
      async runWhole() {
        const exit = await ask(context, argv, { quiet: false });
        return withPrintedCases(byExitStatus(argv.join(' '), exit), exit.stdout);
      },
    };
    return runUnits(selectUnits([unit], context), context);
  },
};

function scriptUnit(template: string[], path: string, context: RunContext): Unit {
  const words = new Map([
    ['{path}', path.startsWith('-') ? `./${path}` : path],
    ['{name}', path.replace(/^tests?\/|\.\w+$/g, '')],
  ]);
  const argv = template.map((word) => words.get(word) ?? word);
  return {
    sources: [resolve(context.cwd, path)],
    async runWhole() {
      const exit = await watch(context, argv);
      // A TAP script that skips all its cases ends well.
      const status = /^1\.\.0\b/m.test(exit.stdout) && exit.code === 0 ? { ...exit, code: 77 } : exit;
      return withPrintedCases(byExitStatus(argv.join(' '), status), exit.stdout);
    },
  };
}
