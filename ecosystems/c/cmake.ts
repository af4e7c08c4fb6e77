import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { captures, escapePattern, unique } from '../../core/util/text.ts';
import { foldersAbove, isUnder, readText } from '../../core/util/tree.ts';
import { step, testCommand } from '../shared/plan.ts';
import type { Need } from '../shared/system-needs.ts';
import { cmakeNeeds, orListing } from './build-needs.ts';
import {
  buildFolder,
  builtTests,
  fromConda,
  JOBS,
  ninjaStep,
  SOURCE,
  type BuildSystem,
  type Setting,
} from './build-system.ts';
import { readCmake } from './cmake-files.ts';
import { switchesToReach } from './cmake-guards.ts';
import { optionsIn, UNUSUAL_TESTS, valueOfOption } from './cmake-options.ts';
import { BUILD_FILES } from './files.ts';
import { chooseHarness } from './harness/index.ts';
import { linkCheck } from './link-check.ts';
import { isKnownLibrary, missingSubmodules, repositoryAt } from './stand-ins/index.ts';

const DECLARES_TESTS = /enable_testing|include\s*\(\s*CTest|add_test|discover_tests|gtest|catch2?\b|doctest/i;
const DOWNLOADS = /FetchContent_|ExternalProject_Add|CPM(Add|Find)Package|download_project/i;

export const cmake: BuildSystem = {
  name: 'CMake',
  files: BUILD_FILES.cmake,
  inCi: /^(cmake|ctest)$/,
  async plan(given) {
    const setting = { ...given, root: await projectOfTests(given) };
    const { project, root, ci, repairs } = setting;
    const { commands, text, values } = await readWithOptions(setting);
    const folder = buildFolder(setting);
    const harness = await chooseHarness(
      setting,
      posix.join(root, folder),
      DECLARES_TESTS.test(text) ? /CMakeLists\.txt$|\.cmake$/ : undefined,
    );
    if (!harness && !DECLARES_TESTS.test(text)) return undefined;

    const inCi = ci?.job.flatMap(({ words }) => (words[0] === 'cmake' ? words : [])) ?? [];
    // Builds often download it from a branch that has since moved, so Debian's copy serves better.
    const googleTest = captures(text, /FetchContent_Declare\s*\(\s*(googletest|gtest)\b/gi);
    const standard = repairs.findLast((name) => name.startsWith('c++'))?.slice('c++'.length);
    const options = unique([
      '-DBUILD_TESTING=ON',
      ...[...values].flatMap(([name, value]) => (value === undefined ? [] : `-D${name}=${value ? 'ON' : 'OFF'}`)),
      ...inCi.filter((word) => /^-D\w*TEST\w*(:BOOL)?=(ON|TRUE|1)$/i.test(word) && !UNUSUAL_TESTS.test(word)),
      ...googleTest.map((name) => `-DFETCHCONTENT_SOURCE_DIR_${name.toUpperCase()}=/usr/src/googletest`),
      ...(standard ? [`-DCMAKE_CXX_STANDARD=${standard}`] : []),
    ]);

    const downloads = await downloadsOf(setting);
    const bundled = [...downloads, ...(await missingSubmodules(project)).map(({ repository }) => repository)];
    const unknown = bundled
      .filter((name) => !isKnownLibrary(name))
      .map((name): Need => ({ kind: 'cmake-package', name }));
    const query = `${folder}/.cmake/api/v1/query`;
    // Assertions stay on, and nothing is spent on optimising or on debug symbols. A project may enable its tests only
    // in their own folder, where CTest would not look.
    const ours = [
      '-DCMAKE_BUILD_TYPE=Debug',
      '-DCMAKE_C_FLAGS_DEBUG=',
      '-DCMAKE_CXX_FLAGS_DEBUG=',
      '-DCMAKE_TESTING_ENABLED=1',
    ];
    const configure = shellWords('cmake', '-S', '.', '-B', folder, '-G', 'Ninja', '-Wno-dev', ...ours, ...options);
    const ninja = `ninja -C ${folder}`;
    // Ninja refuses to link with a file that no rule is known to make, unless it is there already.
    const external = `${ninja} -t targets all | sed -n 's|^\\([^/].*-complete\\): .*|\\1|p' | xargs -r ${ninja} ${JOBS}`;
    // A patch may add a file that a glob picks up.
    const regenerate = step(`cmake -DFETCHCONTENT_FULLY_DISCONNECTED=ON -Wno-dev ${folder}`, root);
    const ctest = testCommand('ctest', ['ctest', '--test-dir', folder], {
      cwd: root,
      env: ci?.env ?? {},
      targets: builtTests(setting),
    });
    return {
      ...(repairs.includes('newer-build-system') && fromConda('cmake=3.31')),
      downloads,
      readsTags: /\bdescribe\b/i.test(text),
      systemPackages: [
        ...(googleTest.length > 0 ? ['googletest'] : []),
        ...(/find_package\s*\(\s*GTest/i.test(text) ? ['libgtest-dev', 'libgmock-dev'] : []),
        ...(harness?.systemPackages ?? []),
      ],
      prepare: [
        step(
          orListing(
            `mkdir -p ${query} && touch ${query}/codemodel-v2 && ${configure}`,
            [...cmakeNeeds(commands), ...unknown],
            project,
          ),
          root,
        ),
        ...(/ExternalProject_Add/i.test(text) ? [step(external, root)] : []),
        ...linkCheck(setting),
        ...(harness ? [] : [ninjaStep(setting, (path) => path, ['all'])]),
      ],
      build: [regenerate, ...(harness ? [step(`${ninja} ${JOBS}`, root)] : [])],
      tests: harness?.tests ?? [ctest],
      evidence: [
        { choice: 'options', value: options.join(' '), source: posix.join(root, 'CMakeLists.txt') },
        ...(harness?.evidence ?? []),
      ],
    };
  },
};

/** The project's commands and text as they stand with the options that the recipe sets, and those options. */
async function readWithOptions(setting: Setting) {
  const { project, root, repairs } = setting;
  const sources = project.testFiles.filter((path) => SOURCE.test(path));
  const needsSamples = sources.length === 0 || /example|sample|demo/i.test(project.testFiles.join());
  const wishes = { needsSamples, isUnbundled: repairs.includes('unbundled') };
  const nearTests = await textNearTests(setting);
  async function read(switches = new Map<string, boolean>()) {
    const choose = (name: string) => switches.get(name) ?? valueOfOption(name, wishes);
    const commands = await readCmake(project.base, root, choose);
    const lines = commands.map(({ name, args }) => `${name}(${args.join(' ')})`);
    const text = [nearTests, ...lines].join('\n');
    return { commands, text, values: new Map(optionsIn(text).map((name) => [name, choose(name)])) };
  }
  const first = await read();
  const switches = await switchesToReach(
    project.merged,
    root,
    sources.length > 0 ? sources : project.testFiles,
    first.values,
  );
  return switches.size > 0 ? read(switches) : first;
}

/** The tests may be a project of their own, which the top one does not include. */
async function projectOfTests({ project: { base, testFiles }, root }: Setting): Promise<string> {
  const textIn = async (folder: string) => (await readText(base, posix.join(folder, 'CMakeLists.txt'))) ?? '';
  const folders = foldersAbove(testFiles.find((path) => SOURCE.test(path)) ?? root).filter((folder) =>
    isUnder(folder, root),
  );
  const [top, inner] = folders.reverse();
  if (top === undefined || inner === undefined) return root;
  const isIncluded = new RegExp(
    String.raw`(subdir\w*|include)\s*\([^)]*(\$\{(?!\w+_DIR)|\b${escapePattern(posix.basename(inner))}\b)`,
    'i',
  );
  return /^\s*project\s*\(/im.test(await textIn(inner)) && !isIncluded.test(await textIn(top)) ? inner : root;
}

/** These count even where no plain `add_subdirectory` leads to them. */
async function textNearTests({ project: { base, testFiles }, root }: Setting): Promise<string> {
  const folders = unique([root, ...testFiles.flatMap(foldersAbove)]).filter((folder) => isUnder(folder, root));
  const texts = await Promise.all(folders.map((folder) => readText(base, posix.join(folder, 'CMakeLists.txt'))));
  return texts.join('\n').replace(/^\s*#.*/gm, '');
}

/** The repositories whose addresses stand in the files that download. A template may do that, in a nested build. */
async function downloadsOf({ project: { base } }: Setting): Promise<string[]> {
  const paths = base.paths.filter((path) => /(CMakeLists[^/]*\.txt|\.cmake)(\.in)?$/.test(path)).slice(0, 300);
  const names = [];
  for (const path of paths) {
    const text = ((await readText(base, path)) ?? '').replace(/(^|\s)#.*/g, '');
    const addresses = DOWNLOADS.test(text)
      ? captures(text, /(?:(?<!HOMEPAGE_)URL|REPOSITORY|"gh(?=:))[\s":]+([^\s")#]+)/g)
      : [];
    names.push(
      ...addresses.flatMap(
        (address) => repositoryAt(address.includes(':') ? address : `/${address.replace(/@.*/, '')}`) ?? [],
      ),
    );
  }
  return unique(names).filter((name) => /^\w/.test(name));
}
