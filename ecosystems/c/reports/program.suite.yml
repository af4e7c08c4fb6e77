# The whole Make target is one test, and its exit status is the only report.
runsIn: { example: make }
version: make --version | head -1
files:
  tests/check.c: |
    int main(void) { return 1; }
expected:
  tests/check.c: clean
  tests/check.c > make test: fail
