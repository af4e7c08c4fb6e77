import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { startGitHub } from '../support/github/server.ts';
import { useDatabase } from '../support/services.ts';
import { taskmill, uniqueName, type Variables } from '../support/taskmill.ts';

const db = await useDatabase();
const { newFolder, newRepository } = useFolders();
const github = await startGitHub({ repositories: [] });
afterAll(() => github.close());
const closed = await startGitHub({ repositories: [] });
await closed.close();
const closedAddress = new URL(closed.url).host;

const name = uniqueName('bad');
const { folder } = await newRepository();
const collect = (...flags: string[]) => ['collect', name, ...flags];
const ofFolder = (...flags: string[]) => collect('--repo', folder, ...flags);

function fileOf(content: string | Buffer): string {
  const path = join(newFolder(), 'input');
  writeFileSync(path, content);
  return path;
}

test.each<[string, string[], RegExp, Variables?]>([
  ['a wrong command', ['colect'], /unknown command 'colect'.*Did you mean collect/],
  ['a wrong flag', collect('--langauge', 'js'), /unknown option.*--language/],
  ['a wrong language', collect('--language', 'cobol'), /cobol.*Choose from: javascript, typescript/],
  ['a wrong date', ofFolder('--merged-since', '03/04/2024'), /--merged-since.*year first/],
  ['an empty window', ofFolder('--merged-since', '2025', '--merged-until', '2024'), /is after --merged-until/],
  ['a wrong number', ofFolder('--repeats', '0'), /--repeats.*from 1 to 100/],
  ['a wrong collection name', ['collect', 'a/b'], /letters, digits/],
  ['nothing to collect', collect(), /--language, --repo or --repos-file/],
  ['a wrong repository name', collect('--repo', 'just-a-name'), /"just-a-name" is not a repository/],
  ['a folder that is no repository', collect('--repo', newFolder()), /as a git repository/],
  ['--pr without a repository', collect('--language', 'js', '--pr', '1'), /exactly one --repo/],
  ['a missing list', collect('--repos-file', 'no-such-file'), /no-such-file: there is no such file/],
  ['a wrong line in a list', collect('--repos-file', fileOf('a/b\nnot a name\n')), /line 2/i],
  ['a wrong config key', ofFolder('--config', fileOf('tests:\n  repeat: 2\n')), /no key "tests.repeat"/],
  ['a config that is not YAML', ofFolder('--config', fileOf('tests: [\n')), /input: .*line \d/],
  ['an unknown collection', ['funnel', name], /There is no collection/],
  ['a wrong reason', ['list', name, '--reason', 'nope'], /Choose from/],
  ['a retry of everything', ['retry', name], /Say what to retry/],
  ['no token', collect('--language', 'js'), /GITHUB_TOKEN/, { GITHUB_API_URL: github.url }],
  ['a wrong token', collect('--repo', 'a/b'), /GITHUB_TOKEN/, { GITHUB_API_URL: github.url, GITHUB_TOKEN: 'secret' }],
  [
    'an unreachable database',
    ofFolder(),
    /DATABASE_URL/,
    { DATABASE_URL: `postgresql://user:secret@${closedAddress}/db` },
  ],
  ['an unreachable Temporal', ofFolder(), /TEMPORAL_/, { TEMPORAL_ADDRESS: closedAddress }],
  ['an unreachable Docker', ofFolder(), /DOCKER_HOST/, { DOCKER_HOST: `tcp://${closedAddress}` }],
])('%s gets one line, and starts nothing', async (_what, args, message, env) => {
  const { exitCode, stdout, stderr } = await taskmill(args, env);
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^taskmill: [^\n]+$/);
  expect(stderr).not.toContain('secret');
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(await db.collection.count({ where: { name } })).toBe(0);
});

test('an unreachable GitHub gets one line, and starts nothing', async () => {
  const { exitCode, stderr } = await taskmill(collect('--repo', 'a/b'), {
    GITHUB_API_URL: closed.url,
    GITHUB_TOKEN: 'secret',
  });
  expect(stderr).toMatch(/^taskmill: [^\n]*GitHub[^\n]+$/);
  expect(exitCode).toBe(1);
  expect(await db.collection.count({ where: { name } })).toBe(0);
});
