import { messageOf } from '../../core/domain/errors.ts';
import { isoTime, readCommit } from './commits.ts';
import type { Git } from './git.ts';
import { isPartial } from './incomplete.ts';
import { MAX_FILE_BYTES } from './tree.ts';

/** Each commit examined costs at least one call of git, and a workspace's manifests can change daily. */
const MAX_READS = 100;
const NO_TREE = /unable to read|could not read|bad (?:tree )?object|not a tree object/i;

type Essence = (content: string) => string;

/** As `Project.lastChanged`. A treeless clone cannot tell, and gives the commit's own date. */
export function lastChanged(git: Git, commit: string, paths: readonly string[], essence?: Essence): Promise<string> {
  return searchHistory(git, commit, paths, essence).catch(async (error: unknown) => {
    if (!NO_TREE.test(messageOf(error)) || !(await isPartial(git))) throw error;
    return (await readCommit(git, commit)).committedAt;
  });
}

async function searchHistory(git: Git, commit: string, paths: readonly string[], essence?: Essence) {
  const env = { GIT_LITERAL_PATHSPECS: '1' };
  const count = `--max-count=${essence ? Math.ceil(MAX_READS / paths.length) : 1}`;
  const lines = await git.lines(['log', count, '--format=%H %ct', commit, '--', ...paths], { env });
  const [last, ...earlier] = lines.map((line) => {
    const [id = '', seconds = ''] = line.split(' ');
    return { id, time: isoTime(seconds) };
  });
  if (!last || !essence) return last?.time ?? isoTime('');

  const essences = new Map<string, string>();
  async function essenceAt(id: string, reduce: Essence): Promise<string> {
    const entries = (await git.text(['ls-tree', '-z', '--long', id, '--', ...paths], { env })).split('\0');
    const reduced: string[] = [];
    for (const entry of entries) {
      const [, blob, size, path] = / blob (\w+) +(\d+)\t(.*)/s.exec(entry) ?? [];
      if (!blob || Number(size) > MAX_FILE_BYTES) continue;
      if (!essences.has(blob)) essences.set(blob, reduce(await git.text(['cat-file', 'blob', blob])));
      reduced.push(JSON.stringify([path, essences.get(blob)]));
    }
    return reduced.join();
  }

  const wanted = await essenceAt(last.id, essence);
  let since = last.time;
  for (const { id, time } of earlier) {
    if (time.slice(0, 4) !== last.time.slice(0, 4) || (await essenceAt(id, essence)) !== wanted) break;
    since = time;
  }
  return since;
}
