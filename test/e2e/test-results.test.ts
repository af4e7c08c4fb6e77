import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { Files } from '../../cli/demo/repository-writer.ts';
import type { ListRow } from '../../prisma/store/listing.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, squash, testOf } from '../support/library.ts';
import { exported, list, succeed, uniqueName } from '../support/taskmill.ts';

interface Case {
  base?: Files;
  /** Runs beside a fix that turns `fixed` from false to true. */
  test: string;
  expected: Partial<ListRow>;
}

const FILE = 'test/new.test.js';
const FLIPS = "test('flips', () => assert.ok(fixed));";
const FOREVER = 'new Promise(() => setInterval(() => {}, 1000))';
const accepted = (failToPass: string[], signal = 'assertion') => ({ outcome: 'accepted', signal, failToPass });

const CASES: Record<string, Case> = {
  'suite-body': { test: "describe('body', () => { assert.ok(fixed); });", expected: accepted([FILE]) },
  'new-import': {
    test: "require('../src/added');\ntest('loads', () => {});",
    expected: accepted([`${FILE} > loads`], 'build'),
  },
  'needs-network': {
    test: `${FLIPS}\ntest('online', () => assert.ok(fixed && Object.keys(require('os').networkInterfaces()).some((name) => name !== 'lo')));`,
    expected: { ...accepted([`${FILE} > flips`]), passToPass: ['test/one.test.js > is one'] },
  },
  'leaves-a-child': {
    test: `${FLIPS}\nrequire('child_process').spawn('sleep', ['999'], { detached: true, stdio: 'ignore' }).unref();`,
    expected: accepted([`${FILE} > flips`]),
  },
  'slow-suite': {
    base: { 'test/slow.test.js': testOf(`test('slow', () => ${FOREVER});`) },
    test: FLIPS,
    expected: accepted([`${FILE} > flips`]),
  },
  hangs: {
    test: `${FLIPS}\ntest('hangs', () => fixed || ${FOREVER});`,
    expected: { stage: 'test-run', reason: 'timeout' },
  },
  killed: {
    test: "test('dies', () => fixed || process.kill(process.pid, 'SIGKILL'));",
    expected: { outcome: 'rejected' },
  },
  'kills-the-grader': {
    test: "test('dies', () => fixed || process.kill(-1, 'SIGKILL'));",
    expected: { outcome: 'rejected' },
  },
  'prints-forever': {
    test: "test('prints', async () => { while (!fixed) await new Promise((go) => process.stdout.write('x'.repeat(9999) + '\\n', go)); });",
    expected: { reason: 'output-limit' },
  },
  'prints-with-the-fix': {
    test: "test('prints', () => fixed && require('child_process').spawnSync('sh', ['-c', 'yes > /proc/1/fd/1']));",
    expected: { stage: 'test-run', reason: 'output-limit' },
  },
  'prints-past-the-grader': {
    test: "test('prints', () => fixed || require('child_process').spawnSync('sh', ['-c', 'yes > /proc/1/fd/1']));",
    expected: { reason: 'output-limit' },
  },
  'forks-forever': {
    test: "test('forks', () => fixed || require('child_process').spawnSync('bash', ['-c', 'f() { f | f & }; f; sleep 99']));",
    expected: { reason: 'process-limit' },
  },
  // Over the limit on reports and under that on the disk: of two limits, either may be noticed first.
  'huge-report': {
    test: `test('reports', () => fixed || require('child_process').execSync('truncate -s 150M /tmp/taskmill-*/report-*/report'));`,
    expected: { reason: 'report-limit' },
  },
  'fills-disk': {
    test: "test('writes', () => fixed || require('child_process').execSync('head -c 210M /dev/zero > big; sleep 99'));",
    expected: { reason: 'disk-limit' },
  },
  'fills-memory': {
    test: "test('eats', () => { for (const all = []; !fixed; ) all.push(Buffer.alloc(1e7, 1)); });",
    expected: { reason: 'out-of-memory' },
  },
  'comes-after-all-those': { test: FLIPS, expected: accepted([`${FILE} > flips`]) },
};

const { newFolder, newRepository } = useFolders();
const collection = uniqueName('results');

beforeAll(async () => {
  const repositories: string[] = [];
  for (const [name, { base, test: body }] of Object.entries(CASES)) {
    const repository = await newRepository();
    await repository.commit('Start', { ...LIBRARY, ...base, 'src/fixed.js': 'module.exports = false;\n' });
    await squash(repository, 2, {
      'src/fixed.js': 'module.exports = true;\n',
      'src/added.js': '',
      [FILE]: testOf(`const fixed = require('../src/fixed');\n${body}`),
    });
    repositories.push(`example/${name}=${repository.folder}`);
  }
  const config = join(newFolder(), 'config.yml');
  await writeFile(
    config,
    'tests: { repeats: 1, timeoutSeconds: 25, memoryMb: 400, maxOutputMb: 1, maxProcesses: 200, maxDiskMb: 200 }\n',
  );
  await succeed(['collect', collection, '--config', config, '--repo', ...repositories]);
});

test.each(Object.entries(CASES))('%s', async (name, { expected }) => {
  const id = `example__${name}-2`;
  expect(await list(collection, '--id', id), await succeed(['show', collection, id])).toMatchObject([expected]);
});

test('no other state is run once the fix state has passed a limit', async () => {
  const shown = await succeed(['show', collection, 'example__prints-with-the-fix-2']);
  expect(shown).toContain('fix state: ');
  expect(shown).not.toMatch(/(base|test) state: /);
});

test('a suite over its budget loses its slow file and no other, and the row says so', async () => {
  const rows = await exported(collection, 'swe-bench');
  expect(rows.find((row) => row.instance_id === 'example__slow-suite-2')).toMatchObject({
    PASS_TO_PASS: ['test/one.test.js > is one'],
    test_scope: { level: 'partial', only: ['test/new.test.js', 'test/one.test.js'], slow: ['test/slow.test.js'] },
  });
});
