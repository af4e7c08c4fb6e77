runsIn: { example: ant }
version: ant -version
files:
  test/lib/NumbersTest.java: |
    package lib;

    import org.junit.*;

    public class NumbersTest {
      @Test public void passes() {}
      @Test public void fails() { throw new AssertionError(); }
      @Test @Ignore public void isSkipped() {}
    }
expected:
  test/lib/NumbersTest.java: clean
  test/lib/NumbersTest.java > passes: pass
  test/lib/NumbersTest.java > fails: fail
  test/lib/NumbersTest.java > isSkipped: skip
