runsIn: { example: maven-modules }
version: mvn --batch-mode --version | head -1 && basename ~/.m2/repository/org/apache/maven/surefire/surefire-api/* -a | sed "s/^/Surefire /" 
files:
  numbers/src/test/java/lib/NumbersTest.java: |
    package lib;

    import org.junit.jupiter.api.*;
    import org.junit.jupiter.params.ParameterizedTest;
    import org.junit.jupiter.params.provider.ValueSource;

    class NumbersTest {
      @Test void passes() {}
      @Test void fails() { throw new Wrong(); }
      @Test @Disabled void isSkipped() {}

      @ParameterizedTest @ValueSource(ints = {2, 3})
      void twice(int n) { if (n + 2 != n * 2) throw new Wrong(); }

      @Nested class Inner {
        @Test void passesToo() {}
      }

      // Without a stack trace, the report stays small.
      static class Wrong extends AssertionError {
        @Override public Throwable fillInStackTrace() { return this; }
      }
    }
expected:
  numbers/src/test/java/lib/NumbersTest.java: clean
  numbers/src/test/java/lib/NumbersTest.java > passes: pass
  numbers/src/test/java/lib/NumbersTest.java > fails: fail
  numbers/src/test/java/lib/NumbersTest.java > isSkipped: skip
  numbers/src/test/java/lib/NumbersTest.java > twice(int)[1]: pass
  numbers/src/test/java/lib/NumbersTest.java > twice(int)[2]: fail
  numbers/src/test/java/lib/NumbersTest.java > Inner > passesToo: pass
