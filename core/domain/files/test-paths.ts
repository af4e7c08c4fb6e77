// Which paths belong to the tests: the conventions that languages share, and those of each ecosystem.
import { FILE_RULES, UNSUPPORTED_LANGUAGES } from '../../../ecosystems/files.ts';

const RULES = [...FILE_RULES, ...Object.values(UNSUPPORTED_LANGUAGES)].flatMap(({ tests }) => tests ?? []);

const TEST_FILES = [/.\.(?:test|spec)\.[^/]+$/, /\.snap$/, ...RULES.flatMap(({ files = [] }) => files)];
const TEST_FOLDERS = RULES.flatMap(({ folders = [] }) => folders);
const PRODUCT_FOLDERS = RULES.flatMap(({ productFolders = [] }) => productFolders);
const LIBRARY_FOLDERS = RULES.flatMap(({ libraryFolders = [] }) => libraryFolders);

const COMMON_TEST_FOLDERS = [
  /^(?:tests?|e2e|fixtures?|testsuite)$/i,
  /^tests?[-_]?(?:data|cases|files|fixtures|helpers?|utils?|support|resources|driver|e2e|types|unit|integration)$/i,
  /^(?:unit|integration|functional|acceptance|regression|smoke|system|browser|e2e|types?)[-_]?tests?$/i,
  /[-_.]tests$/i,
];
const SOURCE_FOLDER = /^(?:src|lib|pkg|internal)$/;

const matchesAny = (patterns: readonly RegExp[], text: string) => patterns.some((pattern) => pattern.test(text));

/** Whether a file belongs to the tests. The outermost folder with a known meaning decides, or else the file's name. */
export function isTestPath(folders: string[], file: string): boolean {
  let rest = [...folders, file].join('/');
  for (const [index, folder] of folders.entries()) {
    if (matchesAny(PRODUCT_FOLDERS, rest)) return false;
    if (matchesAny(LIBRARY_FOLDERS, rest)) return isNamedAsTest(file);
    if (matchesAny(TEST_FOLDERS, rest)) return true;
    if (isCommonTestFolder(folder, folders.slice(0, index), folders[index + 1])) return true;
    rest = rest.slice(folder.length + 1);
  }
  return isNamedAsTest(file) || RULES.some(({ isLikelyTest }) => isLikelyTest?.(folders, file));
}

export function isNamedAsTest(file: string): boolean {
  return matchesAny(TEST_FILES, file);
}

/** Whether a test's name is one that a module of the product may have too. */
export function isAmbiguousName(file: string): boolean {
  return RULES.some(({ ambiguousFiles }) => ambiguousFiles?.test(file));
}

function isCommonTestFolder(folder: string, parents: string[], child: string | undefined): boolean {
  if (/^specs?$/i.test(folder)) return !parents.some((parent) => SOURCE_FOLDER.test(parent));
  if (folder === 'testing') return parents.length === 0;
  const isPublishedHelper =
    parents.at(-1) === 'packages' && child === 'src' && /^test-?(?:utils?|helpers?)$/.test(folder);
  return !isPublishedHelper && matchesAny(COMMON_TEST_FOLDERS, folder);
}
