runsIn: { example: scalatest }
version: cat project/build.properties && grep -o '"scalatest.*"' build.sbt
files:
  numbers/src/test/scala/Suites.scala: |
    package lib

    class NumbersSuite extends org.scalatest.funsuite.AnyFunSuite {
      test("passes") { assert(2 + 2 == 4) }
      test("fails") { assert(2 + 2 == 5) }
      ignore("is skipped") {}
      // The report has this as a pass. Only the log tells.
      test("is cancelled") { assume(2 + 2 == 5) }
    }
expected:
  numbers/src/test/scala/Suites.scala: clean
  numbers/src/test/scala/Suites.scala > passes: pass
  numbers/src/test/scala/Suites.scala > fails: fail
  numbers/src/test/scala/Suites.scala > is skipped: skip
  numbers/src/test/scala/Suites.scala > is cancelled: skip
