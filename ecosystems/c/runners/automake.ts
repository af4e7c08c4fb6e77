import { existsSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { glob } from '../../../grader/paths.ts';
import { ask, MAX_WORKERS, readReport, type RunContext, type Runner } from '../../../grader/runner.ts';
import { readTrs } from '../readers/automake.ts';
import { withPrintedCases } from '../readers/printed-cases.ts';
import { byExitStatus, runUnits, selectUnits, type Unit } from './native-programs.ts';

/** For a build inside the source tree. `argv` is `make` with any variables. */
export const automake: Runner = {
  async run({ argv }, context) {
    const makefiles = glob(['**/Makefile'], context.cwd).filter(
      (file) => existsSync(`${file}.am`) && /^check-TESTS:/m.test(readReport(file)),
    );
    const units: Unit[] = [];
    for (const folder of makefiles.map((file) => dirname(file))) units.push(...(await unitsIn(folder, argv, context)));
    // Autotest and check-local have no list of tests.
    const check = [...argv, 'check'];
    const whole = {
      sources: [context.cwd],
      runWhole: async () => byExitStatus(check.join(' '), await context.execute({ argv: check })),
    };
    const selected = units.length > 0 ? selectUnits(units, context) : [whole];
    // Helpers and data are made with the check programs. A program that does not compile is reported when it is run.
    if (units.length > 0 && selected.length > 0)
      await context.execute({ argv: [...argv, `-j${MAX_WORKERS}`, '-k', '-s', 'check', 'TESTS='] });
    return runUnits(selected, context);
  },
};

async function unitsIn(cwd: string, make: string[], context: RunContext): Promise<Unit[]> {
  const show =
    'taskmill-list: ; @: $(foreach test,$(TESTS),$(info :: $(test) $($(subst /,_,$(subst -,_,$(subst .,_,$(test))))_SOURCES)))';
  const { stdout } = await ask(context, [...make, '-s', `--eval=${show}`, 'taskmill-list'], { cwd });
  return [...stdout.matchAll(/^:: (\S+) *(.*)$/gm)].map(([, test = '', declared = '']) => {
    const compiled = [...declared.split(/\s+/), `${test}.c`].filter(
      (name) => /\.(c|cc|cpp|cxx)$/.test(name) && existsSync(join(cwd, name)),
    );
    const own = compiled.sort((a, b) => Number(b.includes(basename(test))) - Number(a.includes(basename(test))));
    return {
      sources: (own.length > 0 ? own : [test]).map((name) => join(cwd, name)),
      build: own.length > 0 ? () => context.execute({ argv: [...make, '-s', test], cwd }) : undefined,
      program: own.length > 0 ? { argv: [join(cwd, test)], cwd, env: { srcdir: '.' } } : undefined,
      async runWhole() {
        const reports = [test, test.replace(/\.\w+$/, '')].map((name) => join(cwd, `${name}.trs`));
        for (const stale of reports) rmSync(stale, { force: true });
        const exit = await context.execute({
          argv: [...make, '-s', 'check-TESTS', `TESTS=${test}`, 'check_PROGRAMS=', 'VERBOSE=1'],
          cwd,
        });
        const report = reports.find((path) => readReport(path)) ?? '';
        const log = readReport(report.replace(/\.trs$/, '.log'));
        const results = readTrs(readReport(report), log, basename(test));
        // The serial harness writes no such file.
        if (results.length === 0 || exit.killedBy) return byExitStatus(basename(test), exit);
        return results[0]?.titles[0] === basename(test) ? withPrintedCases(results, log) : results;
      },
    };
  });
}
