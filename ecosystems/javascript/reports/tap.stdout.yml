version: Node v20.20.2
command:
  runner: tap
  argv:
    - node
    - --test-reporter=tap
  targets:
    - test/*.js
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --test-reporter=tap
      - /testbed/test/numbers.test.js
    code: 1
    stdout: |
      TAP version 13
      # Subtest: passes
      ok 1 - passes
        ---
        duration_ms: 1.404734
        ...
      # Subtest: fails
      not ok 2 - fails
        ---
        duration_ms: 7.234957
        location: '/testbed/test/numbers.test.js:5:1'
        failureType: 'testCodeFailure'
        error: '4 == 5'
        code: 'ERR_ASSERTION'
        name: 'AssertionError'
        expected: 5
        actual: 4
        operator: '=='
        stack: |-
          TestContext.<anonymous> (/testbed/test/numbers.test.js:5:28)
          Test.runInAsyncScope (node:async_hooks:206:9)
          Test.run (node:internal/test_runner/test:796:25)
          Test.processPendingSubtests (node:internal/test_runner/test:526:18)
          Test.postRun (node:internal/test_runner/test:889:19)
          Test.run (node:internal/test_runner/test:835:12)
          async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
        ...
      # Subtest: is skipped
      ok 3 - is skipped # SKIP
        ---
        duration_ms: 0.751409
        ...
      # Subtest: twice
          # Subtest: of 2
          ok 1 - of 2
            ---
            duration_ms: 0.303349
            ...
          # Subtest: of 3
          not ok 2 - of 3
            ---
            duration_ms: 0.231905
            location: '/testbed/test/numbers.test.js:8:27'
            failureType: 'testCodeFailure'
            error: '5 == 6'
            code: 'ERR_ASSERTION'
            name: 'AssertionError'
            expected: 6
            actual: 5
            operator: '=='
            stack: |-
              TestContext.<anonymous> (/testbed/test/numbers.test.js:8:56)
              Test.runInAsyncScope (node:async_hooks:206:9)
              Test.run (node:internal/test_runner/test:796:25)
              Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
              Test.postRun (node:internal/test_runner/test:889:19)
              Test.run (node:internal/test_runner/test:835:12)
              async Promise.all (index 0)
              async Suite.run (node:internal/test_runner/test:1135:7)
              async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
            ...
          1..2
      not ok 4 - twice
        ---
        duration_ms: 0.958267
        type: 'suite'
        location: '/testbed/test/numbers.test.js:7:1'
        failureType: 'subtestsFailed'
        error: '1 subtest failed'
        code: 'ERR_TEST_FAILURE'
        ...
      1..4
      # tests 5
      # suites 1
      # pass 2
      # fail 2
      # cancelled 0
      # skipped 1
      # todo 0
      # duration_ms 40.513168
