version: automake (GNU automake) 1.16.5
command:
  runner: automake
  argv:
    - make
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - make
      - -s
      - "--eval=taskmill-list: ; @: $(foreach test,$(TESTS),$(info :: $(test) $($(subst /,_,$(subst -,_,$(subst .,_,$(test))))_SOURCES)))"
      - taskmill-list
    code: 0
    stdout: |
      :: passes passes.c
      :: fails fails.c
      :: skips skips.c
      :: cases.tap 
  - argv:
      - make
      - -j2
      - -k
      - -s
      - check
      - TESTS=
    code: 0
  - argv:
      - make
      - -s
      - passes
    code: 0
  - argv:
      - make
      - -s
      - check-TESTS
      - TESTS=passes
      - check_PROGRAMS=
      - VERBOSE=1
    code: 0
    files:
      /testbed/tests/passes.trs: |
        :test-result: PASS
        :global-test-result: PASS
        :recheck: no
        :copy-in-global-log: no
      /testbed/tests/passes.log: |
        PASS passes (exit status: 0)
  - argv:
      - make
      - -s
      - fails
    code: 0
  - argv:
      - make
      - -s
      - check-TESTS
      - TESTS=fails
      - check_PROGRAMS=
      - VERBOSE=1
    code: 2
    files:
      /testbed/tests/fails.trs: |
        :test-result: FAIL
        :global-test-result: FAIL
        :recheck: yes
        :copy-in-global-log: yes
      /testbed/tests/fails.log: |
        FAIL fails (exit status: 1)
  - argv:
      - make
      - -s
      - skips
    code: 0
  - argv:
      - make
      - -s
      - check-TESTS
      - TESTS=skips
      - check_PROGRAMS=
      - VERBOSE=1
    code: 0
    files:
      /testbed/tests/skips.trs: |
        :test-result: SKIP
        :global-test-result: SKIP
        :recheck: no
        :copy-in-global-log: yes
      /testbed/tests/skips.log: |
        SKIP skips (exit status: 77)
  - argv:
      - make
      - -s
      - check-TESTS
      - TESTS=cases.tap
      - check_PROGRAMS=
      - VERBOSE=1
    code: 2
    files:
      /testbed/tests/cases.trs: |
        :global-test-result: FAIL
        :recheck: yes
        :copy-in-global-log: yes
        :test-result: PASS
        :test-result: FAIL
        :test-result: SKIP
        :test-result: XPASS
      /testbed/tests/cases.log: |
        1..4
        ok 1 - passes
        PASS: cases.tap 1 - passes
        not ok 2 - fails
        FAIL: cases.tap 2 - fails
        ok 3 - is skipped # SKIP later
        SKIP: cases.tap 3 - is skipped # SKIP later
        ok 4 - passes unexpectedly # TODO
        XPASS: cases.tap 4 - passes unexpectedly # TODO
