// Projects that need libraries which they do not bring, or whose tests are scripts.
import { doubling, each, workflow, type Example } from '../shared/example.ts';

const twice = (head: string) => (body: string) => `${head}int twice(int n) { return ${body}; }\n`;
const command = (body: string) =>
  `${twice('#include <stdio.h>\n#include <stdlib.h>\n')(body)}int main(int c, char **v) { printf("%d", twice(atoi(v[1]))); }\n`;
const cmakeLists = (body: string) => ({
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.14)\nproject(numbers)\n${body}\n`,
});

function withCases(head: string, caseOf: (n: number) => string, prefix = '') {
  return {
    language: 'c++',
    source: { path: 'twice.cpp', text: twice('') },
    tests: {
      path: 'tests/cases.cpp',
      text: (numbers: number[]) => `${head}\nint twice(int n);\n${each(numbers, caseOf)}\n`,
    },
    id: (n: number) => `${prefix}of${n}`,
  };
}

const GOOGLE_TEST = withCases(
  '#include <gtest/gtest.h>',
  (n) => `TEST(Twice, of${n}) { EXPECT_EQ(twice(${n}), ${2 * n}); }`,
  'Twice.',
);
/** This domain is reserved, so nothing can be downloaded from it. */
const HOST = 'https://example.invalid';

const tapScript = (numbers: number[]) =>
  `#!/bin/sh\n. ./lib.sh\n${each(numbers, (n) => `check "of ${n}" ${n} ${2 * n}`)}\nexit $failed\n`;

export const EXAMPLES: Record<string, Example> = {
  // It is large, and links with a library that nothing looks for. Another is named by a tool that no test needs.
  'large-linking': doubling({
    ...GOOGLE_TEST,
    files: {
      ...Object.fromEntries(Array.from({ length: 101 }, (_, i) => [`tool/part${i}.c`, `int part${i};\n`])),
      ...cmakeLists(`find_package(GTest REQUIRED)
enable_testing()
add_executable(cases tests/cases.cpp twice.cpp)
target_link_libraries(cases GTest::gtest_main yaml)
add_test(cases cases)
file(GLOB parts tool/*.c)
add_executable(tool \${parts})
target_link_libraries(tool nowhere-to-be-had)`),
    },
    repairs: ['repair install libyaml-dev, unchecked-links, after missing-system-package'],
  }),
  // Its CI names two packages that today's Debian cannot install together.
  'conflicting-packages': doubling({
    ...GOOGLE_TEST,
    files: {
      ...workflow(
        '    steps:\n      - run: sudo apt-get install libcurl4-gnutls-dev libcurl4-openssl-dev\n      - run: cmake . && make && ctest\n',
      ),
      ...cmakeLists(`find_package(GTest REQUIRED)
find_package(CURL REQUIRED)
enable_testing()
add_executable(cases tests/cases.cpp twice.cpp)
target_link_libraries(cases GTest::gtest_main)
add_test(cases cases)`),
    },
    repairs: ['repair leave-out libcurl4-gnutls-dev, after system-package-unavailable'],
  }),
  // It stops at the first of two libraries, in words that name neither. Its test is declared only in its own folder.
  'cmake-own-words': {
    language: 'c',
    files: {
      ...cmakeLists(`find_path(PARSER_INCLUDE_DIR yaml.h)
if(NOT PARSER_INCLUDE_DIR)
  message(FATAL_ERROR "See the manual")
endif()
find_package(PkgConfig)
pkg_check_modules(JSON REQUIRED jansson>=2)
add_subdirectory(tests)`),
      'tests/CMakeLists.txt': 'enable_testing()\nadd_executable(check check.c ../twice.c)\nadd_test(check check)\n',
      'twice.c': twice('')('n + 2'),
      'tests/check.c':
        '#include <stdio.h>\nint twice(int n);\nint main(void) { puts(twice(2) == 4 ? "ok 1 of 2" : "not ok 1 of 2"); }\n',
    },
    change: {
      'twice.c': twice('')('n * 2'),
      'tests/check.c': `#include <stdio.h>
int twice(int n);
int main(void) { for (int n = 3; n > 1; n--) printf("%sok %d of %d\\n", twice(n) == 2 * n ? "" : "not ", 4 - n, n); }
`,
    },
    failToPass: ['tests/check.c > check > of 3'],
    passToPass: ['tests/check.c > check', 'tests/check.c > check > of 2'],
    repairs: ['repair install libyaml-dev, install libjansson-dev, after missing-system-package'],
  },
  // It downloads two libraries in two ways, and declares no test.
  'cmake-downloads': doubling({
    ...GOOGLE_TEST,
    source: { path: 'twice.cpp', text: twice('#include <fmt/core.h>\nauto text = fmt::format("{}", 2);\n') },
    files: cmakeLists(`include(FetchContent)
FetchContent_Declare(formatting GIT_REPOSITORY ${HOST}/fmt.git GIT_TAG 8.0.0)
FetchContent_MakeAvailable(formatting)
include(ExternalProject)
ExternalProject_Add(framework URL ${HOST}/googletest.zip INSTALL_COMMAND "")
ExternalProject_Get_Property(framework source_dir binary_dir)
add_executable(cases tests/cases.cpp twice.cpp)
add_dependencies(cases framework)
target_include_directories(cases PRIVATE \${source_dir}/include)
target_link_libraries(cases fmt \${binary_dir}/libgtest_main.a \${binary_dir}/libgtest.a)`),
    hasStandIns: true,
    repairs: ['repair system-dependencies, after unreachable-download'],
  }),
  // It is large, and most of it does not compile.
  'cmake-catch3': doubling({
    ...withCases(
      '#include <catch2/catch_test_macros.hpp>',
      (n) => `TEST_CASE("of${n}") { CHECK(twice(${n}) == ${2 * n}); }`,
    ),
    files: {
      ...cmakeLists(`find_package(Catch2 3 REQUIRED)
file(GLOB parts tool/*.c)
add_executable(tool \${parts})
add_executable(cases tests/cases.cpp twice.cpp)
target_link_libraries(cases Catch2::Catch2WithMain)
add_test(cases cases)`),
      ...Object.fromEntries(Array.from({ length: 101 }, (_, i) => [`tool/${i}.c`, '#error no test needs this\n'])),
    },
  }),
  'cmake-boost-test': {
    ...doubling({
      ...withCases(
        '#define BOOST_TEST_MODULE all\n#include <boost/test/unit_test.hpp>',
        (n) => `BOOST_AUTO_TEST_CASE(of${n}) { BOOST_CHECK_EQUAL(twice(${n}), ${2 * n}); }`,
        'cases > ',
      ),
      files: cmakeLists(`find_package(Boost REQUIRED COMPONENTS unit_test_framework)
add_executable(cases tests/cases.cpp twice.cpp)
target_link_libraries(cases Boost::unit_test_framework)
add_test(cases cases)`),
    }),
    failToPass: ['tests/cases.cpp > cases', 'tests/cases.cpp > cases > of3'],
    repairs: [
      'repair install libboost-dev, install libboost-filesystem-dev, install libboost-program-options-dev, install libboost-test-dev, install libboost-test1.74-dev, after missing-system-package',
    ],
  },
  'cmake-python-harness': doubling({
    language: 'c',
    files: { ...cmakeLists('add_executable(twice twice.c)'), 'pyproject.toml': '[tool.black]\n' },
    source: { path: 'twice.c', text: command },
    tests: {
      path: 'tests/test_twice.py',
      text: (numbers) =>
        `from subprocess import check_output\n${each(numbers, (n) => `def test_${n}():\n    assert check_output(["twice", "${n}"]) == b"${2 * n}"`)}\n`,
    },
    id: (n) => `test_${n}`,
  }),
  'configure-script': {
    language: 'c',
    files: {
      configure: "#!/bin/sh\nprintf 'twice: twice.c\\n\\tcc -o twice twice.c\\n' > Makefile\n",
      'twice.c': command('n + 2'),
      'tests/lib.sh': 'failed=0\ncheck() { [ "$(twice $2)" = $3 ] || { failed=1; printf "not "; }; echo "ok - $1"; }\n',
      'tests/old.sh': tapScript([2]),
    },
    change: { 'twice.c': command('n * 2'), 'tests/new.sh': tapScript([3, 2]) },
    failToPass: ['tests/new.sh > bash new.sh', 'tests/new.sh > bash new.sh > of 3'],
    passToPass: [
      'tests/new.sh > bash new.sh > of 2',
      'tests/old.sh > bash old.sh',
      'tests/old.sh > bash old.sh > of 2',
    ],
  },
};
