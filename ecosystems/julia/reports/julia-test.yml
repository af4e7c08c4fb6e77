version: julia version 1.10.4
command:
  runner: julia-test
  argv:
    - julia
    - --startup-file=no
    - --check-bounds=yes
    - --depwarn=yes
    - -O1
  targets: []
  cwd: .
  env:
    JULIA_LOAD_PATH: /testbed:/opt/julia-environment:@stdlib
calls:
  - argv:
      - julia
      - --startup-file=no
      - --check-bounds=yes
      - --depwarn=yes
      - -O1
      - /taskmill/julia_tests.jl
      - /testbed/test/runtests.jl
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/runtests.jl"}
        {"type":"test","file":"/testbed/test/runtests.jl","titles":["passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/runtests.jl","titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/runtests.jl","titles":["is skipped"],"status":"skip"}
        {"type":"finish","file":"/testbed/test/twice.jl"}
        {"type":"finish","file":"/testbed/test/twice.jl"}
        {"type":"test","file":"/testbed/test/twice.jl","titles":["twice","of 2"],"status":"pass"}
        {"type":"finish","file":"/testbed/test/twice.jl"}
        {"type":"test","file":"/testbed/test/twice.jl","titles":["twice","of 3"],"status":"fail"}
        {"type":"test","file":"/testbed/test/twice.jl","titles":["twice"],"status":"pass"}
        {"type":"finish","file":"/testbed/test/runtests.jl"}
        {"type":"end"}
