import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Ending, GraderJob, GraderOutput } from '../core/grading/contract.ts';
import { assignIds } from '../core/grading/ids.ts';
import { abridged } from '../core/util/text.ts';
import { RUNNERS } from '../ecosystems/runners.ts';
import { BuildCache } from './build-cache.ts';
import { watchingDisk } from './disk-watch.ts';
import { measure } from './measure.ts';
import { openMachine } from './other-machine.ts';
import { applyPatches } from './patches.ts';
import { isWithin } from './paths.ts';
import type { Report, RunContext } from './runner.ts';
import { Supervisor } from './supervisor.ts';

/** The part of `only` that concerns a command, as absolute paths. Null when it covers the command's whole folder. */
function narrow(only: string[] | null, root: string, cwd: string): string[] | null {
  const paths = only?.map((path) => resolve(root, path));
  if (!paths || paths.some((path) => isWithin(cwd, path))) return null;
  return paths.filter((path) => isWithin(path, cwd));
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

type Folders = Record<'root' | 'home' | 'scratch', string>;

async function patchAndTest(job: GraderJob, folders: Folders): Promise<GraderOutput> {
  const buildCache = new BuildCache(job, folders.home);
  const applied = await applyPatches({ ...job, ...folders });
  if (!applied) return { ending: 'not-applied', buildFailed: false, files: [] };
  buildCache.restore();

  const supervisor = new Supervisor(job);
  let buildFailed = false;
  for (const step of job.build) {
    const exit = await supervisor.run({
      argv: ['bash', '-c', step.run],
      cwd: resolve(folders.root, step.cwd),
      env: {},
    });
    if (exit.code !== 0) buildFailed = true;
  }

  const clock = job.workSeconds === undefined ? undefined : supervisor.limitWork(job.workSeconds);
  const { undone } = applied;
  const result = {
    ...(await test(job, supervisor, buildCache, folders)),
    buildFailed,
    ...(undone.length > 0 && { undone }),
  };
  // Last, as other harnesses keep only the end of the log.
  if (undone.length > 0) console.log(`\ngrader: undid the solution's changes to ${abridged(undone, 50)}`);
  buildCache.save(
    job.tests.flatMap(({ runner, cwd }) => RUNNERS[runner].cacheFolders?.(resolve(folders.root, cwd)) ?? []),
  );
  const timing =
    job.measure && !supervisor.limitReached
      ? await measure(job.measure, clock?.seconds ?? 0, testerFor(job, buildCache, folders))
      : undefined;
  return { ...result, commandMs: Math.round(supervisor.commandMs), timing };
}

/** Each of its runs has the job's limits afresh, but for what is left of the time. */
function testerFor(job: GraderJob, buildCache: BuildCache, folders: Folders) {
  const secondsLeft = () => job.timeoutSeconds - process.uptime();
  return {
    isOutOfTime: () => secondsLeft() <= 0,
    async run(only: string[], maxSeconds: number) {
      const supervisor = new Supervisor({ ...job, timeoutSeconds: secondsLeft() }, { quiet: true });
      const clock = supervisor.limitWork(maxSeconds);
      const { files } = await test({ ...job, only }, supervisor, buildCache, folders);
      return { files, seconds: clock.seconds, isCutShort: supervisor.limitReached !== undefined || supervisor.sawKill };
    },
  };
}

async function test(job: GraderJob, supervisor: Supervisor, buildCache: BuildCache, { root, home, scratch }: Folders) {
  const reports: Report[] = [];
  const machine = job.machine && openMachine(job.machine, home, scratch);
  for (const command of job.tests) {
    const cwd = resolve(root, command.cwd);
    const only = narrow(job.only, root, cwd);
    if (only?.length === 0) continue;
    const context: RunContext = {
      root,
      cwd,
      only,
      bundled: (name) => join(home, name),
      newReportPath: () => join(mkdtempSync(join(scratch, 'report-')), 'report'),
      // What an earlier command's tests wrote must not reach a repeat.
      compiled: () => buildCache.save(reports.length === 0 ? [root] : []),
      secondsAhead: machine?.secondsAhead,
      execute(given) {
        const call = { cwd, ...given, env: { ...command.env, ...given.env } };
        return supervisor.run(machine?.adapt(call) ?? call);
      },
    };
    reports.push(labelled(await RUNNERS[command.runner].run(command, context), command.label));
  }
  const files = assignIds(reports.flatMap((report) => report.files));
  return { ending: supervisor.limitReached ?? endingOf(reports), files };
}

/** Runs one state. `home` holds the patches and the injected files. */
export async function grade(job: GraderJob, home: string): Promise<GraderOutput> {
  const root = realpathSync(job.workdir);
  // Reports go to a new folder, so none can be stale or planted.
  const scratch = mkdtempSync(join(tmpdir(), 'taskmill-'));
  try {
    return await watchingDisk(tmpdir(), () => patchAndTest(job, { root, home, scratch }));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
