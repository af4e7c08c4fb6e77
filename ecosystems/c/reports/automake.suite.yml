runsIn: { example: autotools }
version: automake --version | head -1
files:
  tests/Makefile.am: |
    check_PROGRAMS = passes fails skips
    TESTS = $(check_PROGRAMS) cases.tap
    TEST_EXTENSIONS = .tap
    TAP_LOG_DRIVER = $(SHELL) /usr/share/automake-*/tap-driver.sh
    TAP_LOG_COMPILER = cat
  tests/passes.c: |
    int main(void) { return 0; }
  tests/fails.c: |
    int main(void) { return 1; }
  tests/skips.c: |
    int main(void) { return 77; }
  tests/cases.tap: |
    1..4
    ok 1 - passes
    not ok 2 - fails
    ok 3 - is skipped # SKIP later
    ok 4 - passes unexpectedly # TODO
substitutes:
  Makefile: ''
  tests/Makefile: 'check-TESTS:'
  tests/passes: a program
  tests/fails: a program
  tests/skips: a program
expected:
  tests/cases.tap: clean
  tests/cases.tap > passes: pass
  tests/cases.tap > fails: fail
  tests/cases.tap > is skipped: skip
  tests/cases.tap > passes unexpectedly: fail
  tests/fails.c: clean
  tests/fails.c > fails: fail
  tests/passes.c: clean
  tests/passes.c > passes: pass
  tests/skips.c: clean
  tests/skips.c > skips: skip
