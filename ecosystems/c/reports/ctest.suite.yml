runsIn: { example: cmake-ctest }
version: ctest --version | head -1
files:
  tests/CMakeLists.txt: |
    foreach(name passes fails skips)
      add_executable(${name} ${name}.c)
      add_test(${name} ${name})
    endforeach()
    set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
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
