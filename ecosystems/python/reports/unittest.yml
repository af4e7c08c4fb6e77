version: Python 3.6.15
command:
  runner: unittest
  argv:
    - python
    - -m
    - unittest
  targets:
    - tests
  cwd: .
  env: {}
calls:
  - argv:
      - python
      - /taskmill/python_tests.py
      - unittest
      - /testbed/tests/test_broken.py
      - /testbed/tests/test_twice.py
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
        {"file":"/testbed/tests/test_twice.py","titles":["Numbers","test_fails"],"status":"fail","key":0,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","titles":["Numbers","test_is_skipped"],"status":"skip","key":1,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","titles":["Numbers","test_passes"],"status":"pass","key":2,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","titles":["Numbers","test_twice"],"status":"fail","key":3,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","titles":["Numbers","test_twice","(every subtest)"],"status":"fail","key":4,"type":"test"}
        {"file":"/testbed/tests/test_twice.py","type":"finish"}
        {"type":"end"}
