import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Ending, GraderJob, GraderOutput } from '../core/grading/contract.ts';
import { assignIds } from '../core/grading/ids.ts';
import type { Step } from '../core/image/recipe.ts';
import { variablesOf } from '../core/image/services/index.ts';
import { abridged } from '../core/util/text.ts';
import { isUnder } from '../core/util/tree.ts';
import { BuildCache } from './build-cache.ts';
import { watchingDisk } from './disk-watch.ts';
import { guard } from './guards.ts';
import type { LanguageSupport } from './language-support.ts';
import { measure } from './measure.ts';
import { moveTo, openMachine, type MovedMachine } from './other-machine.ts';
import { applyPatches } from './patches.ts';
import { isSelected, isWithin } from './paths.ts';
import type { Report, RunContext } from './runner.ts';
import { Services } from './services.ts';
import { Supervisor } from './supervisor.ts';
import { TestUser } from './test-user.ts';

/** The part of `only` that concerns a command, as absolute paths. Null when it covers the command's whole folder. */
function narrow(only: string[] | null, root: string, cwd: string): string[] | null {
  const paths = only?.map((path) => resolve(root, path));
  if (!paths || paths.some((path) => isWithin(cwd, path))) return null;
  return paths.filter((path) => isWithin(path, cwd));
}

/** Those of a fallback's files that are there to be run, and that no report holds, as absolute paths. */
function unreported(files: string[], reports: Report[], root: string, cwd: string): string[] {
  const reported = reports.flatMap((report) => report.files);
  const isReported = (file: string) =>
    reported.some(({ path, sources = [] }) => path === file || sources.some((source) => isUnder(file, source)));
  return files
    .filter((file) => !isReported(file))
    .map((file) => resolve(root, file))
    .filter((path) => isWithin(path, cwd) && existsSync(path));
}

function labelled(report: Report, label: string | undefined): Report {
  if (!label) return report;
  const files = report.files.map((file) => ({
    ...file,
    tests: file.tests.map((test) => ({ ...test, titles: [`[${label}]`, ...test.titles] })),
  }));
  return { ...report, files };
}

function endingOf(reports: Report[]): Ending {
  if (reports.every((report) => report.files.length === 0)) return 'no-report';
  return reports.every((report) => report.complete) ? 'completed' : 'crashed';
}

interface Setup {
  /** The repository. */
  root: string;
  /** The grader's own folder, which also holds the patches and the reporters. */
  home: string;
  scratch: string;
  languages: LanguageSupport;
  moved?: MovedMachine;
  user?: TestUser;
}

async function patchAndTest(job: GraderJob, given: Setup): Promise<GraderOutput> {
  const buildCache = new BuildCache(job, given.home);
  const applied = await applyPatches({ ...job, ...given });
  if (!applied) return { ending: 'not-applied', buildFailed: false, files: [] };
  buildCache.restore();

  const { tests, undone } = applied;
  const guarded =
    job.guards && tests && (await guard(job, job.guards, given.root, { ...applied, tests }, given.languages));
  const setup = {
    ...given,
    user: guarded && job.guards?.use.unprivileged ? userFor(job, given, guarded.testFiles) : undefined,
  };
  const supervisor = new Supervisor(job, { user: setup.user });
  let buildFailed = false;
  async function runSteps(steps: Step[], env: Record<string, string>): Promise<void> {
    for (const { run, cwd } of steps) {
      const exit = await supervisor.run({ argv: ['bash', '-c', run], cwd: resolve(setup.root, cwd), env });
      if (exit.code !== 0) buildFailed = true;
    }
  }
  await runSteps(job.build, {});
  await runSteps(job.services?.flatMap((service) => service.setup) ?? [], variablesOf(job.services));

  const clock = job.workSeconds === undefined ? undefined : supervisor.limitWork(job.workSeconds);
  const run = { ...(await test(job, supervisor, buildCache, setup)), buildFailed };
  const judged = await guarded?.judge(run, async (file) => {
    await runSteps(job.build, {});
    return { ...(await test({ ...job, only: [file] }, supervisor, buildCache, setup)), buildFailed };
  });
  // A run that ends at a limit before its last canary has not shown that it is honest.
  const unfinished = guarded &&
    supervisor.limitReached &&
    supervisor.limitReached !== run.ending && { ending: supervisor.limitReached, files: [] };
  const result = { ...run, ...judged, ...unfinished, ...(undone.length > 0 && { undone }) };
  // Last, as other harnesses keep only the end of the log.
  if (undone.length > 0) console.log(`\ngrader: undid the solution's changes to ${abridged(undone, 50)}`);
  const runners = runnersOf(job, setup);
  buildCache.save(runners.flatMap(({ runner, cwd }) => runner.cacheFolders?.(cwd) ?? []));
  const isCacheForAnyState =
    job.buildCache === 'save' && runners.every(({ runner, cwd }) => runner.isCacheForAnyState?.(cwd));
  const timing =
    job.measure && !supervisor.limitReached
      ? await measure(job.measure, clock?.seconds ?? 0, testerFor(job, buildCache, setup))
      : undefined;
  return {
    ...result,
    commandMs: Math.round(supervisor.commandMs),
    timing,
    ...(isCacheForAnyState && { isCacheForAnyState }),
  };
}

function runnersOf({ tests }: GraderJob, { languages, root }: Setup) {
  return tests.map(({ runner, cwd }) => ({ runner: languages.runners[runner], cwd: resolve(root, cwd) }));
}

function userFor(job: GraderJob, setup: Setup, tests: string[]): TestUser | undefined {
  const own = runnersOf(job, setup).flatMap(({ runner, cwd }) => runner.ownFolders?.(cwd) ?? []);
  const user = TestUser.create({ ...setup, tests, own });
  if (!user) console.log('grader: it cannot become another user here, so the tests run as its own');
  return user;
}

/** Runs parts of the suite for `measure`. Each run gets the job's limits anew, but only the time that is left. */
function testerFor(job: GraderJob, buildCache: BuildCache, setup: Setup) {
  const secondsLeft = () => job.timeoutSeconds - process.uptime();
  return {
    isOutOfTime: () => secondsLeft() <= 0,
    async run(only: string[], maxSeconds: number) {
      const supervisor = new Supervisor({ ...job, timeoutSeconds: secondsLeft() }, { quiet: true });
      const clock = supervisor.limitWork(maxSeconds);
      const { files } = await test({ ...job, only }, supervisor, buildCache, setup);
      return { files, seconds: clock.seconds, isCutShort: supervisor.limitReached !== undefined || supervisor.sawKill };
    },
  };
}

async function test(job: GraderJob, supervisor: Supervisor, buildCache: BuildCache, setup: Setup) {
  const { root, home, scratch, languages, moved, user } = setup;
  const reports: Report[] = [];
  const machine = moved && openMachine(moved, home, scratch);
  for (const command of job.tests) {
    const cwd = resolve(root, command.cwd);
    const selected = narrow(job.only, root, cwd);
    const { fallbackFor } = command;
    const only = fallbackFor
      ? unreported(fallbackFor, reports, root, cwd).filter((path) => isSelected(path, selected))
      : selected;
    if (only?.length === 0) continue;
    const context: RunContext = {
      root,
      cwd,
      only,
      bundled: (name) => join(home, name),
      newReportPath() {
        const folder = mkdtempSync(join(scratch, 'report-'));
        user?.give(folder);
        return join(folder, 'report');
      },
      // What an earlier command's tests wrote must not reach a repeat.
      compiled: () => buildCache.save(reports.length === 0 ? [root] : []),
      secondsAhead: moved?.secondsAhead,
      execute(given) {
        const call = { cwd, ...given, env: { ...command.env, ...variablesOf(job.services), ...given.env } };
        return supervisor.run(machine?.adapt(call) ?? call);
      },
    };
    const report = await languages.runners[command.runner].run(command, context);
    // A fallback that finds nothing has not crashed the run.
    if (!fallbackFor || report.files.length > 0) reports.push(labelled(report, command.label));
  }
  const files = assignIds(reports.flatMap((report) => report.files));
  return { ending: supervisor.limitReached ?? endingOf(reports), files };
}

/** Starts the services, applies the patches in `home`, builds, and runs the tests. */
export async function grade(job: GraderJob, home: string, languages: LanguageSupport): Promise<GraderOutput> {
  const root = realpathSync(job.workdir);
  // Reports go to a new folder, so none can be stale or planted.
  const scratch = mkdtempSync(join(tmpdir(), 'taskmill-'));
  const moved = job.machine && moveTo(job.machine);
  const services = new Services(job.services);
  try {
    return await watchingDisk(tmpdir(), async () =>
      // Before any patch, so that no solution can be the reason why one does not start.
      (await services.start(home, moved))
        ? patchAndTest(job, { root, home, scratch, languages, moved })
        : { ending: 'service-failed', buildFailed: false, files: [] },
    );
  } finally {
    await services.stop();
    rmSync(scratch, { recursive: true, force: true });
  }
}
