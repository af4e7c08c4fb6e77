runsIn: { example: meson }
version: echo Meson $(meson --version)
files:
  tests/meson.build: |
    foreach name : ['passes', 'fails', 'skips']
      test(name, executable(name, name + '.c'))
    endforeach
  tests/passes.c: |
    int main(void) { return 0; }
  tests/fails.c: |
    int main(void) { return 1; }
  tests/skips.c: |
    int main(void) { return 77; }
substitutes:
  build/tests/passes: a program
  build/tests/fails: a program
  build/tests/skips: a program
expected:
  tests/fails.c: clean
  tests/fails.c > fails: fail
  tests/passes.c: clean
  tests/passes.c > passes: pass
  tests/skips.c: clean
  tests/skips.c > skips: skip
