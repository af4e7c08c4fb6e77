runsIn: { example: munit }
version: cat project/build.properties && grep -o '"munit.*"' build.sbt
files:
  numbers/src/test/scala/Suites.scala: |
    package lib

    class NumbersSuite extends munit.FunSuite {
      test("passes") { assertEquals(2 + 2, 4) }
      test("fails") { assertEquals(2 + 2, 5) }
      test("is skipped".ignore) {}
      test("assumes") { assume(2 + 2 == 5) }
    }
expected:
  numbers/src/test/scala/Suites.scala: clean
  numbers/src/test/scala/Suites.scala > passes: pass
  numbers/src/test/scala/Suites.scala > fails: fail
  numbers/src/test/scala/Suites.scala > is skipped: skip
  # MUnit 0.7 itself gives a test whose assumption does not hold as a pass, in both the report and the log.
  numbers/src/test/scala/Suites.scala > assumes: pass
