import type { RepositoryWriter } from '../../cli/demo/repository-writer.ts';
import type { RepositoryData } from './github/data.ts';
import { feature, LIBRARY, testOf } from './library.ts';

/** A repository for the stand-in. Of every six pull requests three become tasks, and three leave at different stages. */
export async function mixedRepository(name: string, writer: RepositoryWriter, count: number): Promise<RepositoryData> {
  await writer.commit('Start', { ...LIBRARY, 'README.md': name });
  const data = { name, folder: writer.folder, lastCommitAt: new Date().toISOString() };
  const [pulls, issues] = [[] as NonNullable<RepositoryData['pulls']>, [] as NonNullable<RepositoryData['issues']>];
  for (let number = 1; number <= count; number++) {
    const kind = number % 6;
    const idleTest = { [`test/f${number}.test.js`]: testOf("test('passes', () => {});") };
    if (kind === 3) await writer.git('revert', '--no-edit', 'HEAD');
    const change = kind === 3 ? feature(`f${number - 1}`) : { ...feature(`f${number}`), ...(kind === 4 && idleTest) };
    const mergeCommit = await writer.commit(`Change ${number}`, change);
    pulls.push({ number, mergeCommit, body: kind === 5 ? '' : `Fixes #${number + 1000}` });
    issues.push({ number: number + 1000, title: `Issue ${number}` });
  }
  return { ...data, pulls, issues };
}
