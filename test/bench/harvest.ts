// Time, memory and history sizes of harvesting from the stand-in: `npm run bench:harvest -- 10000`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import type { FunnelStage } from '../../core/domain/collections/funnel.ts';
import { ensurePostgres, ensureTemporal } from '../../infra/services/index.ts';
import { withClient } from '../../workers/control.ts';
import { startGitHub, type RepositoryData } from '../support/github/server.ts';
import { runsOf } from '../support/histories.ts';
import { inNewHome, measure } from './measure.ts';
import { secondsByStage } from './stage-times.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { linked: { type: 'string', default: '5' } },
});

const PULLS_A_REPOSITORY = 200;
/** One in `--linked` closes an issue, and one in 20 changes a test. */
const isLinked = (number: number) => number % Number(values.linked) === 0;
const hasTest = (number: number) => number % 20 === 0;
const numbers = Array.from({ length: PULLS_A_REPOSITORY }, (_, i) => i + 1);

/** One history of squashed commits, which every repository serves. Returns their ids, oldest first. */
async function writeHistory(folder: string): Promise<string[]> {
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  const commits = [0, ...numbers].map((number) => {
    const paths = [`src/f${number}.js`, ...(hasTest(number) ? [`test/f${number}.test.js`] : [])];
    const files = paths.map((path) => `M 644 inline ${path}\n${data(`exports.f${number} = ${number};\n`.repeat(20))}`);
    const committer = `Example <example@localhost> ${1_700_000_000 + number} +0000`;
    return `commit refs/heads/main\ncommitter ${committer}\n${data(`Change ${number}`)}${files.join('')}`;
  });
  await execa('git', ['init', '--bare', '--initial-branch=main', folder]);
  await execa('git', ['fast-import', '--quiet'], { cwd: folder, input: commits.join('') });
  return (await execa('git', ['rev-list', '--reverse', 'main'], { cwd: folder })).stdout.split('\n');
}

function repositoryOf(index: number, folder: string, commits: string[]): RepositoryData {
  const prose = 'What a description might say. '.repeat(20);
  return {
    ...{ name: `acme/r${index}`, folder, files: ['.github/workflows/ci.yml'], lastCommitAt: new Date().toISOString() },
    pulls: numbers.map((number) => ({
      ...{ number, mergeCommit: commits[number] },
      body: isLinked(number) ? `${prose}\n\nFixes #${number + 1000}` : prose,
    })),
    issues: numbers.filter(isLinked).map((number) => ({ number: number + 1000, body: prose })),
  };
}

for (const pulls of positionals.map(Number)) {
  const figures = await inNewHome(async (settings) => {
    const folder = join(settings.home, 'history.git');
    const commits = await writeHistory(folder);
    const repositories = Array.from({ length: pulls / PULLS_A_REPOSITORY }, (_, i) => repositoryOf(i, folder, commits));
    const github = await startGitHub({ repositories });
    await ensurePostgres(settings, () => undefined);
    const temporal = await ensureTemporal(settings, () => undefined);

    const args = ['collect', 'bench', '--language', 'typescript', '--through', 'harvest', '--json'];
    const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.token };
    const { stdout, ...cost } = await measure(settings, args, env).finally(() => github.close());
    const { entered, passed, pending } = (JSON.parse(stdout) as { stages: FunnelStage[] }).stages[1]!;
    assert.deepEqual({ entered, passed, pending }, { entered: pulls, passed: pulls / 20, pending: 0 });

    const longest = { historyEvents: 0, historyKb: 0 };
    await withClient(temporal, async (client) => {
      for await (const { historyLength, historySize = 0 } of runsOf(client, '')) {
        longest.historyEvents = Math.max(longest.historyEvents, historyLength);
        longest.historyKb = Math.max(longest.historyKb, Math.round(historySize / 1024));
      }
    });
    const requests = github.requests.filter(({ resource }) => resource !== 'git').length;
    return {
      pulls,
      repositories: repositories.length,
      ...cost,
      ...longest,
      requests,
      stageSeconds: await secondsByStage(temporal),
    };
  });
  console.log(JSON.stringify(figures));
}
