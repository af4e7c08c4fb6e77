# Catch2 2 cannot skip a case, and does not report a hidden one.
runsIn: { example: cmake-catch2 }
version: dpkg-query --show catch2
files:
  tests/cases.cpp: |
    #define CATCH_CONFIG_MAIN
    #include <catch2/catch.hpp>

    TEST_CASE("passes") { CHECK(2 + 2 == 4); }
    TEST_CASE("fails") { CHECK(2 + 2 == 5); }
    TEST_CASE("is hidden", "[.]") {}
    TEST_CASE("twice") {
      SECTION("of 2") { CHECK(2 + 2 == 2 * 2); }
      SECTION("of 3") { CHECK(3 + 2 == 3 * 2); }
    }
substitutes:
  build/cases: "\x7fELF --list-test-names-only"
expected:
  tests/cases.cpp: clean
  tests/cases.cpp > passes: pass
  tests/cases.cpp > fails: fail
  tests/cases.cpp > twice: fail
