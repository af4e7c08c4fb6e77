import { classifyPath } from '../../core/domain/files/paths.ts';
import { unique } from '../../core/util/text.ts';
import { isUnder } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';

/** Each doctest is a program to link, in every run. */
const MAX_DOCTESTS = 40;

/** The files whose doctests run: all of a workspace that has few, and else those that the fix changes. */
export async function doctestFiles(
  project: Project,
  root: string,
): Promise<{ documented: string[]; leftOut: string[] }> {
  const fences = (await project.grep('^[ \t]*(//[/!] *)?```', '.rs')).filter(
    ({ path }) =>
      isUnder(path, root) && classifyPath(path) === 'code' && !/(^|\/)(examples|benches|vendor)\//.test(path),
  );
  const all = unique(fences.map(({ path }) => path)).sort();
  const runs = (path: string) => fences.length / 2 <= MAX_DOCTESTS || project.fixFiles.includes(path);
  return { documented: all.filter(runs), leftOut: all.filter((path) => !runs(path)) };
}
