runsIn: { example: cmake-googletest }
version: dpkg-query --show libgtest-dev
files:
  tests/cases.cpp: |
    #include <gtest/gtest.h>

    TEST(Numbers, Passes) { EXPECT_EQ(2 + 2, 4); }
    TEST(Numbers, Fails) { EXPECT_EQ(2 + 2, 5); }
    TEST(Numbers, IsSkipped) { GTEST_SKIP(); }
    TEST(Numbers, DISABLED_IsOff) {}

    class Twice : public testing::TestWithParam<int> {};
    TEST_P(Twice, Of) { EXPECT_EQ(GetParam() + 2, GetParam() * 2); }
    INSTANTIATE_TEST_SUITE_P(Small, Twice, testing::Values(2, 3));
substitutes:
  build/cases: "\x7fELF also_run_disabled_tests"
expected:
  tests/cases.cpp: clean
  tests/cases.cpp > Numbers.Passes: pass
  tests/cases.cpp > Numbers.Fails: fail
  tests/cases.cpp > Numbers.IsSkipped: skip
  tests/cases.cpp > Numbers.DISABLED_IsOff: skip
  tests/cases.cpp > Small/Twice.Of/0: pass
  tests/cases.cpp > Small/Twice.Of/1: fail
