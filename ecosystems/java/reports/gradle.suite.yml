runsIn: { example: gradle }
version: gradle --version | grep ^Gradle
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
  numbers/src/test/java/lib/NumbersTest.java > passes(): pass
  numbers/src/test/java/lib/NumbersTest.java > fails(): fail
  numbers/src/test/java/lib/NumbersTest.java > isSkipped(): skip
  numbers/src/test/java/lib/NumbersTest.java > [1] 2: pass
  numbers/src/test/java/lib/NumbersTest.java > [2] 3: fail
  numbers/src/test/java/lib/NumbersTest.java > Inner > passesToo(): pass
