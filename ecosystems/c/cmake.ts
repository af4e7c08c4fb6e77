import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { captures, unique } from '../../core/util/text.ts';
import { foldersAbove, isUnder, readText } from '../../core/util/tree.ts';
import { step, testCommand } from '../shared/plan.ts';
import { buildFolder, fromConda, ninjaStep, type BuildSystem } from './build-system.ts';
import { BUILD_FILES } from './files.ts';

const TURNS_TESTS_ON = /(^|_)(BUILD|ENABLE|WITH)?_?(UNIT_?)?TEST(S|ING)?$|(BUILD|ENABLE)_?(UNIT_?)?TEST(S|ING)?$/i;
const IS_NEGATED = /(^|_)(NO|DISABLE|SKIP|WITHOUT)_/i;
const UNUSUAL_TESTS =
  /FUZZ|CUDA|PERF|BENCH|LONG|SLOW|STRESS|INTEGRATION|EXTRA|INSTALL|PACKAGE|NETWORK|ONLINE|COVERAGE|VALGRIND|MODULE/i;
const NOT_NEEDED = /WERROR|WARNINGS?_AS_ERRORS?|FATAL_WARN|(^|_)(BUILD_?)?(DOCS?|DOCUMENTATION|BENCHMARKS?)$/i;

export const cmake: BuildSystem = {
  name: 'CMake',
  files: BUILD_FILES.cmake,
  inCi: /^(cmake|ctest)$/,
  async plan(setting) {
    const { project, root, ci, repairs } = setting;
    const folders = unique([root, ...project.testFiles.flatMap(foldersAbove)]).filter((folder) =>
      isUnder(folder, root),
    );
    const modules = project.base.paths
      .filter(
        (path) => /^cmake\/.*\.cmake$/.test(posix.relative(root, path)) && /option|config|setting|test/i.test(path),
      )
      .slice(0, 10);
    const paths = [...folders.map((folder) => posix.join(folder, 'CMakeLists.txt')), ...modules];
    const text = (await Promise.all(paths.map((path) => readText(project.base, path))))
      .join('\n')
      .replace(/^\s*#.*/gm, '');
    if (!/enable_testing|include\s*\(\s*CTest|add_test|discover_tests/i.test(text)) return undefined;

    const declared = captures(text, /option\s*\(\s*(\w+)/gi);
    const forTests = declared.filter((name) => TURNS_TESTS_ON.test(name) && !UNUSUAL_TESTS.test(name));
    const inCi = ci?.job.flatMap(({ words }) => (words[0] === 'cmake' ? words : [])) ?? [];
    const wantedByCi = inCi.filter(
      (word) => /^-D\w*TEST\w*(:BOOL)?=(ON|TRUE|1)$/i.test(word) && !UNUSUAL_TESTS.test(word),
    );
    // Builds often download it from a branch that has since moved, so Debian's copy serves better.
    const googleTest = captures(text, /FetchContent_Declare\s*\(\s*(googletest|gtest)\b/gi);
    const standard = repairs.findLast((name) => name.startsWith('c++'))?.slice('c++'.length);
    const options = unique([
      '-DBUILD_TESTING=ON',
      ...forTests.map((name) => `-D${name}=${IS_NEGATED.test(name) ? 'OFF' : 'ON'}`),
      ...declared.filter((name) => NOT_NEEDED.test(name) && !IS_NEGATED.test(name)).map((name) => `-D${name}=OFF`),
      ...wantedByCi,
      ...googleTest.map((name) => `-DFETCHCONTENT_SOURCE_DIR_${name.toUpperCase()}=/usr/src/googletest`),
      ...(standard ? [`-DCMAKE_CXX_STANDARD=${standard}`] : []),
      ...(repairs.includes('system-dependencies')
        ? ['-DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=ALWAYS', '-DCPM_USE_LOCAL_PACKAGES=ON']
        : []),
    ]);

    const folder = buildFolder(setting);
    const query = `${folder}/.cmake/api/v1/query`;
    // Assertions stay on, and nothing is spent on optimising or on debug symbols.
    const quick = ['-DCMAKE_BUILD_TYPE=Debug', '-DCMAKE_C_FLAGS_DEBUG=', '-DCMAKE_CXX_FLAGS_DEBUG='];
    return {
      ...(repairs.includes('newer-build-system') && fromConda('cmake=3.31')),
      systemPackages: [
        ...(googleTest.length > 0 ? ['googletest'] : []),
        ...(/find_package\s*\(\s*GTest/i.test(text) ? ['libgtest-dev', 'libgmock-dev'] : []),
        ...(repairs.includes('system-dependencies') ? ['catch2', 'doctest-dev'] : []),
      ],
      prepare: [
        step(
          `mkdir -p ${query} && touch ${query}/codemodel-v2 && ${shellWords('cmake', '-S', '.', '-B', folder, '-G', 'Ninja', '-Wno-dev', ...quick, ...options)}`,
          root,
        ),
        ninjaStep(setting, (path) => path, ['all']),
      ],
      // A patch may add a file that a glob picks up.
      build: [step(`cmake -DFETCHCONTENT_FULLY_DISCONNECTED=ON -Wno-dev ${folder}`, root)],
      tests: [testCommand('ctest', ['ctest', '--test-dir', folder], { cwd: root, env: ci?.env ?? {} })],
      evidence: [{ choice: 'options', value: options.join(' '), source: posix.join(root, 'CMakeLists.txt') }],
    };
  },
};
