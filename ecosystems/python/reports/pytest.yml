version: pytest 8.0.2
command:
  runner: pytest
  argv:
    - python
    - -m
    - pytest
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - python
      - /taskmill/python_tests.py
      - pytest
      - -q
      - --tb=short
      - -rs
      - -p
      - no:randomly
    env:
      PYTHONHASHSEED: "0"
      PYTHONUNBUFFERED: "1"
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"file":"/testbed/tests/test_broken.py","type":"start"}
        {"file":"/testbed/tests/test_broken.py","status":"unloaded","type":"problem"}
        {"file":"/testbed/tests/test_broken.py","type":"finish"}
        {"file":"/testbed/tests/test_twice.py","type":"start"}
        {"file":"/testbed/tests/test_twice.py","titles":["test_passes"],"status":"pass","key":0,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","titles":["test_fails"],"status":"fail","key":1,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","titles":["test_is_skipped"],"status":"skip","key":2,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","titles":["TestTwice","test_of[2]"],"status":"pass","key":3,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","titles":["TestTwice","test_of[3]"],"status":"fail","key":4,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","type":"finish"}
        {"type":"end"}
