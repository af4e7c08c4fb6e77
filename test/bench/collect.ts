// What a list of pull requests costs, from no images: `npm run bench:collect -- --pulls FILE --copies FOLDER`.
// docs/benchmarks.md explains the figures.
import { writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { describeEngine } from '../../clients/docker/connect.ts';
import { slotsFor } from '../../core/domain/scheduling/fleet.ts';
import { installWithApt } from '../../infra/programs.ts';
import { ensurePrivateEngine } from '../../infra/services/docker.ts';
import { findDockerd } from '../../infra/services/docker-server.ts';
import { ensurePostgres, ensureTemporal } from '../../infra/services/index.ts';
import type { Settings } from '../../infra/settings.ts';
import { openDatabase, type Database } from '../../prisma/store/database.ts';
import { imageSizes, watchEngine } from './engine-use.ts';
import { inNewHome, measure } from './measure.ts';
import { secondsByStage } from './stage-times.ts';
import { timeUnshared } from './unshared.ts';

const { values: options } = parseArgs({
  options: {
    pulls: { type: 'string', default: 'pulls.jsonl' },
    copies: { type: 'string', default: 'copies' },
    repeats: { type: 'string', default: '3' },
    /** A file for the output of `list --json`, to compare with another version's. */
    verdicts: { type: 'string' },
    unshared: { type: 'boolean', default: false },
  },
});

const quietly = () => undefined;
const report = (figures: object) => console.log(JSON.stringify(figures));
const rounded = (value: number) => Number(value.toFixed(1));
const idleSeconds = () => cpus().reduce((sum, { times }) => sum + times.idle, 0) / 1000;

async function medianSeconds(settings: Settings, args: string[]): Promise<number> {
  const times = [];
  for (let run = 0; run < 5; run++) times.push((await measure(settings, args)).seconds);
  return times.sort((a, b) => a - b)[2]!;
}

async function storedFigures(db: Database, startedAt: number) {
  const runs = await db.run.aggregate({ _count: true, _sum: { commandMs: true } });
  const { _min: first } = await db.verdict.aggregate({ _min: { createdAt: true } });
  return {
    candidates: await db.candidate.count(),
    accepted: await db.candidate.count({ where: { outcome: 'accepted' } }),
    firstVerdictSeconds: first.createdAt && Math.round((first.createdAt.getTime() - startedAt) / 1000),
    runs: runs._count,
    testSeconds: Math.round((runs._sum.commandMs ?? 0) / 1000),
  };
}

/** The database, the clones and the logs. */
async function stateMb({ home }: Settings): Promise<number> {
  return parseInt((await execa('du', ['--summarize', '--block-size=MB', '--exclude=docker', home])).stdout);
}

await inNewHome(async (settings) => {
  if (!findDockerd()) await installWithApt('docker.io', settings, quietly);
  const engine = await ensurePrivateEngine(settings, quietly);
  const config = join(settings.home, 'config.json');
  await writeFile(config, JSON.stringify({ tests: { repeats: options.repeats } }));
  const args = ['benchmark', 'bench', '--pulls', options.pulls, '--copies', options.copies, '--config', config];
  async function collect() {
    const stop = await watchEngine(engine.docker);
    const { seconds, peakMb } = await measure(settings, args);
    return { seconds, peakMb, ...stop() };
  }

  const [startedAt, idleBefore] = [Date.now(), idleSeconds()];
  const first = await collect();
  const coresBusy = rounded(cpus().length - (idleSeconds() - idleBefore) / first.seconds);
  if (options.verdicts)
    await writeFile(options.verdicts, (await measure(settings, ['list', 'bench', '--json'])).stdout);

  const db = openDatabase(await ensurePostgres(settings, quietly));
  const stored = await storedFigures(db, startedAt);
  const { cores, memoryBytes } = await describeEngine(engine);
  const outside = first.seconds * slotsFor(cores, memoryBytes) - first.installSeconds - stored.testSeconds;
  report({
    ...{ ...first, ...stored, coresBusy },
    outsideSecondsEach: rounded(outside / stored.candidates),
    stageSeconds: await secondsByStage(await ensureTemporal(settings, quietly)),
    ...{ ...(await imageSizes(engine.docker)), stateMb: await stateMb(settings) },
    again: await collect(),
    helpSeconds: await medianSeconds(settings, ['--help']),
    funnelSeconds: await medianSeconds(settings, ['funnel', 'bench']),
  });
  if (options.unshared) {
    await measure(settings, ['prune', '--all']);
    report({ unsharedSeconds: await timeUnshared(settings, db), ...(await imageSizes(engine.docker)) });
  }
  await db.$disconnect();
});
