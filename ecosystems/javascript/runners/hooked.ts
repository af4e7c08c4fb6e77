// Runners that report through a hook, which is loaded into their process before they are.
import { basename } from 'node:path';
import type { Settings } from '../../../grader/event-protocol.ts';
import { type EventRun, runPastCrashes, runWithEvents } from '../../../grader/event-runs.ts';
import { expandLikeShell } from '../../../grader/paths.ts';
import type { RunContext, Runner } from '../../../grader/runner.ts';
import { INTERPRETERS, type JavaScriptRunner, withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { installedPackage, withPreload } from './node-packages.ts';

/** The packages that bring a command under another name than their own. */
const PACKAGES = new Map([
  ['lab', ['@hapi/lab']],
  ['qunit', ['qunitjs']],
  ['ng', ['@angular/cli']],
]);

export function runWithHook(
  context: RunContext,
  hookName: string,
  argv: string[],
  settings: Partial<Settings>,
  env: Record<string, string> = {},
): Promise<EventRun> {
  const hook = context.bundled(hookName);
  const program = basename(argv[0] ?? '');
  // An interpreter other than Node may run the tests in a process of its own, which only NODE_OPTIONS reaches.
  const packages = INTERPRETERS.includes(program) ? [] : [...(PACKAGES.get(program) ?? []), program];
  const script = packages.map((name) => installedPackage(name, context.cwd, program)?.bin).find(Boolean);
  if (script ?? program === 'node') return runWithEvents(context, withPreload(argv, hook, script), settings, env);
  const withOption = 'NODE_OPTIONS="$NODE_OPTIONS --require $0" exec "$@"';
  return runWithEvents(context, ['bash', '-c', withOption, hook, ...argv], settings, env);
}

/** For a runner that finds its files itself and keeps them in one process. Its hook has the runner's name. */
function hooked(name: JavaScriptRunner, { expandsGlobs = false } = {}): Runner {
  return {
    run(command, context) {
      const targets = expandsGlobs ? command.targets : expandLikeShell(command.targets, context.cwd);
      const argv = [...withoutManagedFlags(name, command.argv), ...targets];
      return runPastCrashes(context, (selection) => runWithHook(context, `${name}.cjs`, argv, selection));
    },
  };
}

export const jasmine: Runner = {
  run: (command, context) =>
    hooked('jasmine', { expandsGlobs: !command.argv.some((word) => word.includes('jasmine-node')) }).run(
      command,
      context,
    ),
};
export const lab = hooked('lab');
export const nodeunit = hooked('nodeunit');
export const qunit = hooked('qunit', { expandsGlobs: true });
