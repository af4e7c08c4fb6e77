// What the library's `grade` costs beyond the test command, and whether its memory grows: `npm run bench:grade -- 1000`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { RepositoryWriter } from '../../cli/demo/repository-writer.ts';
import { ensureDocker, ensurePostgres } from '../../infra/services/index.ts';
import { openTaskmill } from '../../library/index.ts';
import { openDatabase } from '../../prisma/store/database.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { inNewHome, measure } from './measure.ts';

const GRADINGS = Number(process.argv[2] ?? 1000);
const TIMED = 15;
const MEMORY_SAMPLES = 5;
const quietly = () => undefined;

const median = (values: number[]) => Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!);

async function msOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

await inNewHome(async (settings) => {
  const repository = await RepositoryWriter.create(join(settings.home, 'lib'), '2025-01-01T00:00:00Z');
  await repository.commit('Start', LIBRARY);
  await squash(repository, 2);
  await measure(settings, ['collect', 'bench', '--repo', `example/lib=${repository.folder}`]);
  const db = openDatabase(await ensurePostgres(settings, quietly));
  const { image } = await db.environment.findFirstOrThrow();
  const runs = await db.run.findMany({ where: { state: 'fix', repeat: { not: 2 } } });
  const commandMs = Math.min(...runs.map((run) => run.commandMs!));
  await db.$disconnect();

  const env = { ...process.env, TASKMILL_HOME: settings.home, DATABASE_URL: '' };
  const library = await openTaskmill({ env });
  for await (const { id, reference } of library.tasks('bench')) {
    const grade = async () => assert.equal((await library.grade('bench', id, reference.patch)).outcome, 'resolved');
    const { endpoint } = await ensureDocker(settings, quietly);
    const runBare = () => execa('docker', ['--host', endpoint, 'run', '--rm', '--network=none', image, 'true']);
    const [bare, graded] = [[] as number[], [] as number[]];
    for (let turn = 0; turn < TIMED; turn++) {
      bare.push(await msOf(runBare));
      graded.push(await msOf(grade));
    }
    console.log(JSON.stringify({ bareMs: median(bare), commandMs, beyondCommandMs: median(graded) - commandMs }));

    for (let sample = 1; sample <= MEMORY_SAMPLES && GRADINGS > 0; sample++) {
      await pLimit(2).map(Array.from({ length: GRADINGS / MEMORY_SAMPLES }), grade);
      gc!();
      const [heapMb, residentMb] = [process.memoryUsage().heapUsed, process.memoryUsage.rss()].map((bytes) =>
        Number((bytes / 2 ** 20).toFixed(1)),
      );
      console.log(JSON.stringify({ gradings: (sample * GRADINGS) / MEMORY_SAMPLES, heapMb, residentMb }));
    }
  }
  await library.close();
});
