# The reader leaves out a skipped case, which the report marks with skipped="true". Absent is not passed either.
runsIn: { example: cmake-doctest }
version: dpkg-query --show doctest-dev
files:
  tests/cases.cpp: |
    #define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
    #include <doctest/doctest.h>

    TEST_CASE("passes") { CHECK(2 + 2 == 4); }
    TEST_CASE("fails") { CHECK(2 + 2 == 5); }
    TEST_CASE("throws") { throw 1; }
    TEST_CASE("is skipped" * doctest::skip()) {}
    TEST_CASE("twice") {
      SUBCASE("of 2") { CHECK(2 + 2 == 2 * 2); }
      SUBCASE("of 3") { CHECK(3 + 2 == 3 * 2); }
    }
substitutes:
  build/cases: "\x7fELF dt-list-test-cases"
expected:
  tests/cases.cpp: clean
  tests/cases.cpp > passes: pass
  tests/cases.cpp > fails: fail
  tests/cases.cpp > throws: fail
  tests/cases.cpp > twice: fail
