import { UsageError } from '../errors.ts';
import { parseRepositoryList } from '../repositories/repository-list.ts';
import { parseRepositoryName } from '../repositories/repository-names.ts';
import { isComment } from '../repositories/repository-table.ts';
import { numberKey, repositoryKey } from './exclusions.ts';

const INSTANCE_ID = /^([a-z\d][\w-]*?)__([\w.-]+)-(\d+)$/i;
const NUMBERED = /^(.+?)(#|:pr-|\/pulls?\/|\/issues\/)(\d+)(?:[/?#.].*)?$/i;
const HEADER = /(?:^|[\s,;"])(?:instance[ _-]?)?ids?(?:$|[\s,;"])/i;
/** An empty row of a table, or an end of a JSON array. */
const BLANK = /^[\s,;[\]]*$/;

/** The key of a word that names one pull request or issue. */
function keyOf(word: string): string | undefined {
  const [, owner, name, id] = INSTANCE_ID.exec(word) ?? [];
  if (id) return numberKey('pull request', `${owner ?? ''}/${name ?? ''}`, Number(id));
  const [, address = '', mark = '', number] = NUMBERED.exec(word) ?? [];
  const repo = parseRepositoryName(address);
  return repo && numberKey(/issues/i.test(mark) ? 'issue' : 'pull request', repo, Number(number));
}

/** The keys of a plain list or table. A line stands for the tasks that it names and, if it names none, for a whole repository. */
export function parseExclusionList(text: string): string[] {
  const lines = text.split('\n').map((line) => {
    const [entry = ''] = isComment(line) ? [] : line.replace(/(?<=\S) #(?=\d+\s*$)/, '#').split(/\s#/);
    return { line, keys: entry.split(/[\s,;"'`<>()[\]]+/).flatMap((word) => keyOf(word) ?? []) };
  });
  const tasks = lines.flatMap(({ keys }) => keys);
  const firstTask = lines.findIndex(({ keys }) => keys.length > 0);
  const header = lines.findLastIndex(({ line }, i) => i < firstTask && !isComment(line) && HEADER.test(line));
  // Whatever stands above a table's header is its title. Lines are blanked and not dropped, so that an error gives the right number.
  const rest = lines.map(({ line, keys }, i) => (keys.length > 0 || i <= header || BLANK.test(line) ? '' : line));
  if (tasks.length > 0 && rest.every((line) => line === '' || isComment(line))) return tasks;
  return [...tasks, ...parseRepositoryList(rest.join('\n')).map(keyOfRepository)];
}

function keyOfRepository(entry: string): string {
  const name = /^[/.~]/.test(entry) ? undefined : parseRepositoryName(entry.replace(/=.*/, ''));
  if (!name) throw new UsageError(`"${entry}" is a folder. Write its repository as owner/name.`);
  return repositoryKey(name);
}
