import { FILE_RULES } from '../../../ecosystems/files.ts';
import { isTestPath } from './test-paths.ts';

export type PathKind = 'test' | 'code' | 'docs' | 'ci';

const YAML = /^[^/]+\.ya?ml$/;
/** The folders in which CI services look, each with the names of its definitions. The root is `''`. */
const CI_DEFINITIONS: Record<string, RegExp> = {
  '': /^(?:\.(?:travis|gitlab-ci|drone|cirrus|woodpecker|build|zuul|vsts-ci)\.ya?ml|(?:\.?appveyor|\.?azure-pipelines[\w.-]*|circle|bitbucket-pipelines|buildkite|cloudbuild|buildspec|wercker|codeship-steps)\.ya?ml|Jenkinsfile(?:[._-][\w-]+)?|\.drone\.(?:star|jsonnet)|\.cirrus\.star)$/,
  '.github/workflows': YAML,
  '.circleci': /^config\.ya?ml$/,
  '.buildkite': /^(?:[^/]+\.ya?ml|pipeline[^/]*\.json)$/,
  '.azure-pipelines': YAML,
  '.semaphore': YAML,
  '.woodpecker': YAML,
  '.builds': YAML,
  '.teamcity': /^settings\.kts$/,
  '.ci': /^(?:Jenkinsfile|azure-pipelines\.ya?ml)$/,
};
export const CI_FOLDERS = Object.keys(CI_DEFINITIONS);

const CI_SUPPORT =
  /^(?:(?:\.(?:github|gitlab|circleci|buildkite|azure-pipelines|semaphore|woodpecker|builds|teamcity|travis|ci)|ci)\/|\.?(?:codecov|coveralls|codeclimate|pre-commit-config)\.ya?ml$|\.?renovate(?:rc)?(?:\.json5?)?$)/;
const PROSE = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|rdoc|rd|textile)$/i;
const NOTICE =
  /^(?:readme|changelog|changes|history|news|release[-_]?notes|licen[cs]e(?:-\w+)?|copying|notice|authors|contributors|contributing|thanks|codeowners|\.all-contributorsrc|\.mailmap)(?:\.txt)?$/i;
const DOCS_FOLDER = /^(?:docs?|documentation|website|\.changeset|changelog\.d|newsfragments|vignettes)$/i;
const SOURCE_FOLDER = /^(?:src|lib|pkg|internal|app|cmd|bin)$/i;
const NEVER_DOCS = FILE_RULES.flatMap(({ neverDocs }) => neverDocs ?? []);

/** What a changed file is. Tests go to the test patch; of the rest, only code counts as a fix. */
export function classifyPath(path: string): PathKind {
  const folders = path.split('/');
  const file = folders.pop() ?? '';
  if (isCiFile(path)) return 'ci';
  if (CI_SUPPORT.test(path)) return PROSE.test(file) ? 'docs' : 'ci';
  if (DOCS_FOLDER.test(folders[0] ?? '') && PROSE.test(file)) return 'docs';
  if (isTestPath(folders, file)) return 'test';
  return isDocs(folders, file) ? 'docs' : 'code';
}

/** Whether a file of a fix patch is code. One with a test's path is in a fix only because the product imports it. */
export function isFixCode(path: string): boolean {
  return ['code', 'test'].includes(classifyPath(path));
}

/** Whether a CI service would run this file. Issue templates and bot settings beside it do not count. */
export function isCiFile(path: string): boolean {
  const slash = path.lastIndexOf('/');
  const folder = path.slice(0, Math.max(0, slash));
  return CI_FOLDERS.includes(folder) && CI_DEFINITIONS[folder]?.test(path.slice(slash + 1)) === true;
}

function isDocs(folders: string[], file: string): boolean {
  if (PROSE.test(file)) return true;
  if (NEVER_DOCS.some((pattern) => pattern.test(file))) return false;
  const outermost = folders.find((folder) => DOCS_FOLDER.test(folder) || SOURCE_FOLDER.test(folder));
  return outermost === undefined ? NOTICE.test(file) : DOCS_FOLDER.test(outermost);
}
