version: RSpec 3.12
command:
  runner: rspec
  argv:
    - bundle
    - exec
    - ruby
    - -Ilib
    - -Ispec
  targets:
    - spec
  cwd: .
  env: {}
calls:
  - argv:
      - bundle
      - exec
      - ruby
      - -Ilib
      - -Ispec
      - /taskmill/rspec_tests.rb
      - /testbed/spec/broken_spec.rb
      - /testbed/spec/numbers_spec.rb
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/spec/broken_spec.rb"}
        {"type":"problem","file":"/testbed/spec/broken_spec.rb","status":"unloaded"}
        {"type":"finish","file":"/testbed/spec/broken_spec.rb"}
        {"type":"start","file":"/testbed/spec/numbers_spec.rb"}
        {"type":"test","file":"/testbed/spec/numbers_spec.rb","titles":["Numbers","passes"],"status":"pass"}
        {"type":"test","file":"/testbed/spec/numbers_spec.rb","titles":["Numbers","fails"],"status":"fail"}
        {"type":"test","file":"/testbed/spec/numbers_spec.rb","titles":["Numbers","is skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/spec/numbers_spec.rb","titles":["Numbers","twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/spec/numbers_spec.rb","titles":["Numbers","twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/spec/numbers_spec.rb"}
        {"type":"end"}
