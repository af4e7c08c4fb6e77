version: GNU Make 4.3
command:
  runner: program
  argv:
    - make
    - test
  targets:
    - tests/check.c
  cwd: .
  env: {}
  build: make -j2 $(git diff --quiet HEAD -- ':/*.h' ':/*.hh' ':/*.hpp' ':/*.inc' || echo -B) checker
calls:
  - argv:
      - bash
      - -c
      - make -j2 $(git diff --quiet HEAD -- ':/*.h' ':/*.hh' ':/*.hpp' ':/*.inc' || echo -B) checker
    code: 0
  - argv:
      - make
      - test
    code: 2
