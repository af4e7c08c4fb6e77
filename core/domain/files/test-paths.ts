const JS = String.raw`\.(?:[cm]?[jt]sx?|coffee)$`;

const TEST_FOLDERS = [
  /^(?:tests?|e2e|cypress|fixtures?|testthat|tinytest|testsuite|tap-snapshots|dtslint|test-d|test-dts)$/i,
  /^__(?:tests?|specs?|mocks?|(?:\w+_)?snapshots?|screenshots|(?:test)?fixtures?|(?:type|dts)_?tests?|e2e|test_?utils)__$/i,
  /^tests?[-_]?(?:data|cases|files|fixtures|helpers?|utils?|support|resources|driver|e2e|types|unit|integration)$/i,
  /^(?:unit|integration|functional|acceptance|regression|smoke|system|browser|e2e|types?)[-_]?tests?$/i,
  /[-_.]tests$|\.(?:test|spec)\.\w+-snapshots$/i,
  // Xcode and .NET test projects
  /(?:[a-z\d.]|UI)Tests$|\.Test$/,
  // Gradle source sets
  /^(?:android|common|jvm|js|native|ios|desktop|shared|int)(?:Unit|Instrumented)?Test$/,
];

const TEST_FILES = [
  /.\.(?:test|spec)\.[^/]+$/,
  new RegExp(String.raw`.[.-](?:(?:test|spec)-d|e2e(?:-spec)?)${JS}`),
  new RegExp(String.raw`.\.(?:tests|cy|tst)${JS}`),
  /\.snap$/,
  // Runner settings only serve the tests, and new tests often need their change.
  /^(?:jest|vitest|ava|karma|cypress|playwright)[.-](?:[\w-]+\.)?(?:config|conf|setup|workspace)\.[\w.]+$/,
  new RegExp(String.raw`^(?:setup-?tests|tests?[-.]?setup)${JS}`, 'i'),
  /^(?:\.mocharc(?:\.\w+)?|\.taprc|conftest\.py|pytest\.ini|tests\.(?:py|rs)|runtests\.jl|\.busted)$/,
  /._test\.(?:go|py|rs|c|cc|cpp|cxx|h|hpp|dart|exs|clj[cs]?|lua|ml|rb|jl)$/,
  /.[-_](?:unit)?tests?\.(?:c|cc|cpp|cxx)$/,
  /^test_.+\.(?:py|c|cc|cpp|cxx|ml|lua|jl)$/,
  /^test[-_].+\.[rR]$/,
  /._spec\.(?:lua|rb)$/,
  /._(?:SUITE|tests)\.erl$/,
  /[a-z\d]Tests?\.(?:java|kt|scala|groovy|swift|cs|fs)$|^Tests\.fs$/,
];

/** Tests in most projects, but the product itself in test runners, linters and command-line tools. */
const LIKELY_TEST_FILE = new RegExp(String.raw`(?:^tests?|.[-_](?:test|spec))${JS}`);
const PRODUCT_FOLDER = /^(?:bin|cli|commands|rules)$/;
const SOURCE_FOLDER = /^(?:src|lib|pkg|internal)$/;

/** Whether a file belongs to the tests, by each language's conventions on whole segments and suffixes. */
export function isTestPath(folders: string[], file: string): boolean {
  for (const [index, folder] of folders.entries()) {
    // Maven and Gradle ship all of src/main, whatever its packages and classes are called.
    if (
      folder === 'src' &&
      folders[index + 1] === 'main' &&
      /^(?:java|kotlin|scala|groovy|clojure|resources)$/.test(folders[index + 2] ?? '')
    ) {
      return false;
    }
    if (isLibraryRoot(folder, folders[index + 1], file)) return isNamedAsTest(file);
    if (isTestFolder(folder, folders.slice(0, index), folders[index + 1])) return true;
  }
  return isNamedAsTest(file) || isLikelyTestFile(folders, file);
}

export function isNamedAsTest(file: string): boolean {
  return TEST_FILES.some((pattern) => pattern.test(file));
}

/** These languages' build tools ship all that is in the folder, and keep tests beside it. */
function isLibraryRoot(folder: string, child: string | undefined, file: string): boolean {
  if (folder === 'Sources') return file.endsWith('.swift');
  if (folder === 'lib' && /\.(?:ex|dart)$/.test(file)) return true;
  return /^(?:src|lib)$/.test(folder) && !/^tests?$/.test(child ?? '') && /\.(?:hs|clj[cs]?|erl|jl)$/.test(file);
}

function isTestFolder(folder: string, parents: string[], child: string | undefined): boolean {
  if (/^specs?$/i.test(folder)) return !parents.some((parent) => SOURCE_FOLDER.test(parent));
  if (folder === 'testing') return parents.length === 0;
  if (folder === 'it') return parents.at(-1) === 'src' && /^(?:java|scala|kotlin|resources)$/.test(child ?? '');
  // Go keeps a package's test helpers in "<name>test", and often its suites below that.
  if (/^(?:unit|integration)$/.test(folder)) return /(?<!^la)test$/.test(parents.at(-1) ?? '');
  if (folder.endsWith('_SUITE_data')) return true;
  const isPublishedHelper =
    parents.at(-1) === 'packages' && child === 'src' && /^test-?(?:utils?|helpers?)$/.test(folder);
  return !isPublishedHelper && TEST_FOLDERS.some((pattern) => pattern.test(folder));
}

function isLikelyTestFile(folders: string[], file: string): boolean {
  if (folders.length === 0 && new RegExp(String.raw`^(?:test[-_.].+|spec)${JS}`).test(file)) return true;
  if (!LIKELY_TEST_FILE.test(file) || folders.some((folder) => PRODUCT_FOLDER.test(folder))) return false;
  return !(/^tests?\./.test(file) && SOURCE_FOLDER.test(folders.at(-1) ?? ''));
}
