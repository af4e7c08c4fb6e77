import type { Example } from '../shared/example.ts';

const source = (body: string, head = '') => `${head}int twice(int n) { return ${body}; }\n`;
const command = (body: string) =>
  `${source(body, '#include <stdio.h>\n#include <stdlib.h>\n')}int main(int c, char **v) { printf("%d", twice(atoi(v[1]))); }\n`;
const program = (n: number) => `int twice(int n);\nint main(void) { return twice(${n}) != ${2 * n}; }\n`;

/** Each test is a program of its own, which the build file that `registering` writes must name. */
function withPrograms(registering: (names: string[]) => Example['files'], files: Example['files'], head = '') {
  return {
    language: 'c',
    files: { ...files, ...registering(['two']), 'twice.c': source('n + 2', head), 'tests/two.c': program(2) },
    change: { ...registering(['two', 'three']), 'twice.c': source('n * 2', head), 'tests/three.c': program(3) },
    failToPass: ['tests/three.c > three'],
    passToPass: ['tests/two.c > two'],
  };
}

const cmakeLists = (body: string) =>
  `cmake_minimum_required(VERSION 3.14)\nproject(numbers)\noption(NUMBERS_BUILD_TESTS "" OFF)\nif(NUMBERS_BUILD_TESTS)\n  enable_testing()\n  ${body}\nendif()\n`;

interface Framework {
  head: string;
  /** What finds and links it. */
  cmake: string;
  caseOf(name: string, condition: string): string;
  prefix?: string;
}

/** One program holds all cases. */
function withFramework(framework: Framework, repairs?: string[]): Example {
  const { head, cmake, prefix = '' } = framework;
  const cases = (...numbers: number[]) =>
    `${head}\nint twice(int n);\n${numbers.map((n) => framework.caseOf(`of${n}`, `twice(${n}) == ${2 * n}`)).join('\n')}\n`;
  return {
    language: 'c++',
    files: {
      'CMakeLists.txt': cmakeLists(`add_executable(cases tests/cases.cpp twice.cpp)\n  ${cmake}`),
      'twice.cpp': source('n + 2'),
      'tests/cases.cpp': cases(2),
    },
    change: { 'twice.cpp': source('n * 2'), 'tests/cases.cpp': cases(2, 3) },
    failToPass: [`tests/cases.cpp > ${prefix}of3`],
    passToPass: [`tests/cases.cpp > ${prefix}of2`],
    repairs,
  };
}

const testCase = (name: string, condition: string) => `TEST_CASE("${name}") { CHECK(${condition}); }`;
const installing = (name: string) => [`repair install ${name}, after missing-system-package`];

export const EXAMPLES: Record<string, Example> = {
  // It needs a header from Debian that nothing names, and one from a submodule.
  meson: {
    ...withPrograms(
      (names) => ({
        'tests/meson.build': names
          .map((name) => `test('${name}', executable('${name}', '${name}.c', link_with: lib))\n`)
          .join(''),
      }),
      { 'meson.build': "project('numbers', 'c')\nlib = static_library('numbers', 'twice.c')\nsubdir('tests')\n" },
      '#include <yaml.h>\n#include "words/words.h"\n',
    ),
    isBuiltByDefault: true,
    submodules: { words: { 'words.h': '#define WORDS 1\n' } },
    repairs: installing('libyaml-dev'),
  },
  'cmake-ctest': withPrograms(
    (names) => ({
      'tests/CMakeLists.txt': names
        .map((name) => `add_executable(${name} ${name}.c ../twice.c)\nadd_test(${name} ${name})\n`)
        .join(''),
    }),
    {
      'CMakeLists.txt': cmakeLists(
        'option(DEVELOPER_MODE "" OFF)\nif(NOT DEVELOPER_MODE)\n  return()\nendif()\nadd_subdirectory(tests)',
      ),
    },
  ),
  autotools: withPrograms(
    (names) => ({
      'tests/Makefile.am': `check_PROGRAMS = ${names.join(' ')}\nTESTS = $(check_PROGRAMS)\nLDADD = ../libnumbers.a\n`,
    }),
    {
      'configure.ac':
        'AC_INIT([numbers], [1.0])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_PROG_RANLIB\nAC_CONFIG_FILES([Makefile tests/Makefile])\nAC_OUTPUT\n',
      'Makefile.am': 'SUBDIRS = . tests\nnoinst_LIBRARIES = libnumbers.a\nlibnumbers_a_SOURCES = twice.c\n',
    },
  ),
  // Its tests are built only with an option whose name says nothing of them.
  'autotools-option': withPrograms(
    (names) => ({
      'tests/Makefile.am': `check_PROGRAMS = ${names.join(' ')}\nTESTS = $(check_PROGRAMS)\nLDADD = ../libnumbers.a\n`,
    }),
    {
      'configure.ac':
        'AC_INIT([numbers], [1.0])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_PROG_RANLIB\nAC_ARG_WITH([extras], [],\n  [want=$withval], [want=no])\nAM_CONDITIONAL([MORE], [test "$want" = yes])\nAC_CONFIG_FILES([Makefile tests/Makefile])\nAC_OUTPUT\n',
      'Makefile.am':
        'SUBDIRS = .\nif MORE\nSUBDIRS += tests\nendif\nnoinst_LIBRARIES = libnumbers.a\nlibnumbers_a_SOURCES = twice.c\n',
    },
  ),
  make: {
    language: 'c',
    files: {
      Makefile: 'checker: tests/check.c twice.c\n\t$(CC) -o $@ $^\n\ntest: checker\n\t./checker\n',
      'twice.c': source('n + 2'),
      'tests/check.c': program(2),
    },
    change: { 'twice.c': source('n * 2'), 'tests/check.c': program(3) },
    failToPass: ['tests/check.c > make test'],
    passToPass: [],
  },
  // No target names the tests. A script runs them by name, with an interpreter that nothing declares.
  'make-driver': {
    language: 'c',
    files: {
      Makefile: 'twice: twice.c\n\t$(CC) -o $@ $^\n',
      'twice.c': command('n + 2'),
      runtest: '#!/bin/sh\nexec tclsh tests/main.tcl "$@"\n',
      'tests/main.tcl': 'if {[lindex $argv 0] ne {--single}} { exit 2 }\nsource tests/[lindex $argv 1].tcl\n',
      'tests/unit/twice.tcl': 'if {[exec ./twice 2] != 4} { exit 1 }\n',
    },
    change: { 'twice.c': command('n * 2'), 'tests/unit/twice.tcl': 'if {[exec ./twice 3] != 6} { exit 1 }\n' },
    failToPass: ['tests/unit/twice.tcl > bash ./runtest --single unit/twice'],
    passToPass: [],
  },
  'cmake-googletest': {
    ...withFramework({
      head: '#include <gtest/gtest.h>',
      cmake:
        'find_package(GTest REQUIRED)\n  target_link_libraries(cases GTest::gtest_main)\n  include(GoogleTest)\n  gtest_discover_tests(cases)',
      caseOf: (name, condition) => `TEST(Twice, ${name}) { EXPECT_TRUE(${condition}); }`,
      prefix: 'Twice.',
    }),
    isBuiltByDefault: true,
  },
  'cmake-catch2': withFramework(
    {
      head: '#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>',
      cmake: 'find_package(Catch2 REQUIRED)\n  add_test(NAME cases COMMAND cases)',
      caseOf: testCase,
    },
    installing('catch2'),
  ),
  'cmake-doctest': withFramework(
    {
      head: '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>',
      cmake: 'add_test(NAME cases COMMAND cases)',
      caseOf: testCase,
    },
    installing('doctest-dev'),
  ),
};
