// Runners that are driven by a script of ours in their own language. It is given the test files, and writes events.
import { join } from 'node:path';
import { reportOf, runFilesPastCrashes, runWithEvents } from '../../../grader/event-runs.ts';
import { expandTargets } from '../../../grader/paths.ts';
import { readReport, type Runner } from '../../../grader/runner.ts';

/** `argv` starts the interpreter. Without `targets`, the files are those that match `patterns` and, in their text, `sign`. */
function scripted(script: string, patterns: string[], sign?: RegExp): Runner {
  return {
    run({ argv, targets }, context) {
      const found = expandTargets(targets.length > 0 ? targets : ['.'], context.cwd, patterns);
      const files = found.filter((file) => sign?.test(readReport(file)) ?? true);
      return runFilesPastCrashes(context, files, (left) =>
        runWithEvents(context, [...argv, context.bundled(script), ...left]),
      );
    },
  };
}

export const busted = scripted('busted_tests.lua', ['**/*_spec.lua', '!**/{fixtures,lua_modules}/**']);

export const clojureTest = scripted(
  'clojure_tests.clj',
  ['**/test/**/*.{clj,cljc}', '**/*_test.{clj,cljc}', '!**/{target,resources,examples}/**'],
  /\((\S+\/)?def(test|spec)\s/,
);

export const eunitCt = scripted(
  'erlang_tests.escript',
  ['{,apps/*/}test/**/*.erl', '!**/*_SUITE_data/**'],
  /eunit\.hrl|^all\(\)/m,
);

export const testthat = scripted('testthat_tests.R', ['tests/testthat/test*.{R,r}']);

/** Test files share definitions, so all run, whichever were asked for. */
export const juliaTest: Runner = {
  async run({ argv }, context) {
    const call = [...argv, context.bundled('julia_tests.jl'), join(context.cwd, 'test/runtests.jl')];
    return reportOf(await runWithEvents(context, call));
  },
};
