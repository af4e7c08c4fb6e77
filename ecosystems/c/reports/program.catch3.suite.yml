# Debian 12 has only Catch2 2, so no example has version 3. This needs CMake, and a Catch2 3 that it can find.
runsIn:
  build:
    - run: cmake -S . -B build && cmake --build build
  command: { runner: program, argv: [build/cases], targets: [tests/cases.cpp] }
version: echo Catch2 $(cat build/version)
files:
  CMakeLists.txt: |
    cmake_minimum_required(VERSION 3.14)
    project(numbers CXX)
    find_package(Catch2 3.3 REQUIRED)
    file(WRITE ${CMAKE_BINARY_DIR}/version ${Catch2_VERSION})
    add_executable(cases tests/cases.cpp)
    target_link_libraries(cases Catch2::Catch2WithMain)
  tests/cases.cpp: |
    #include <catch2/catch_test_macros.hpp>

    TEST_CASE("passes") { SECTION("unlisted") { CHECK(2 + 2 == 4); } }
    TEST_CASE("fails") { CHECK(2 + 2 == 5); }
    TEST_CASE("is skipped") { SKIP(); }

    // A skipped section must not hide the others.
    TEST_CASE("some") {
      SECTION("twice") { SECTION("of 2") { CHECK(2 + 2 == 2 * 2); } }
      SECTION("of none") { SKIP(); }
    }
    TEST_CASE("wrong") {
      SECTION("of 3") { CHECK(3 + 2 == 3 * 2); }
      SECTION("of none") { SKIP(); }
    }
substitutes:
  build/cases: "\x7fELF --list-listeners"
expected:
  tests/cases.cpp: clean
  tests/cases.cpp > passes: pass
  tests/cases.cpp > fails: fail
  tests/cases.cpp > is skipped: skip
  tests/cases.cpp > some: skip
  tests/cases.cpp > some > twice > of 2: pass
  tests/cases.cpp > some > of none: skip
  tests/cases.cpp > wrong: fail
  tests/cases.cpp > wrong > of 3: fail
  tests/cases.cpp > wrong > of none: skip
