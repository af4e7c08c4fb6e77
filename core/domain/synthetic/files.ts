// Which files of a repository get synthetic bugs, and which would give their fixes away.
import { collapsed } from '../../grading/suite.ts';
import { without } from '../../util/text.ts';
import { classifyPath } from '../files/paths.ts';
import { isMutablePath } from '../strength/mutable-files.ts';

const BUILD_OUTPUT = /(?:^|\/)dist\/|[.-]min\.[cm]?js$|\.[cm]?js\.map$|\.(?:pyc|class)$/;
/** Other people's code, and the project's own tools, which its suite seldom runs. */
const UNTESTED =
  /(?:^|\/)(?:_?vendor(?:ed)?|third[-_]?party|node_modules|deps|extern(?:al)?|scripts?|tools?|fuzz\w*|examples?|bench\w*)\/|(?:^|\/)(?:setup\.py|noxfile\.py|(?:tests?|demo|example)\.\w+|build\.rs|(?:gulp|grunt)file\.\w+|[^/]*\.conf(?:ig)?\.\w+)$/i;

/** The files and folders of committed bundles and compiled code. No search of text would find a source in those. */
export function buildOutputsAmong(paths: readonly string[]): string[] {
  const outputs = paths.filter((path) => BUILD_OUTPUT.test(path) && classifyPath(path) !== 'test');
  return collapsed(outputs, without(paths, outputs));
}

export function mayGetBugs(path: string): boolean {
  return classifyPath(path) === 'code' && isMutablePath(path) && !BUILD_OUTPUT.test(path) && !UNTESTED.test(path);
}
