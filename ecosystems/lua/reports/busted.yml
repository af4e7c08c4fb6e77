version: busted 2.1.1
command:
  runner: busted
  argv:
    - lua5.4
  targets: []
  cwd: .
  env:
    LUA_PATH: /testbed/?.lua;/testbed/?/init.lua;/testbed/src/?.lua;/testbed/src/?/init.lua;/testbed/lua/?.lua;/testbed/lua/?/init.lua;/testbed/lib/?.lua;/testbed/lib/?/init.lua;/usr/local/share/lua/5.4/?.lua;/usr/local/share/lua/5.4/?/init.lua;/usr/share/lua/5.4/?.lua;/usr/share/lua/5.4/?/init.lua;;
    LUA_CPATH: /usr/local/lib/lua/5.4/?.so;/usr/lib/x86_64-linux-gnu/lua/5.4/?.so;/usr/lib/aarch64-linux-gnu/lua/5.4/?.so;;
calls:
  - argv:
      - lua5.4
      - /taskmill/busted_tests.lua
      - /testbed/spec/broken_spec.lua
      - /testbed/spec/numbers_spec.lua
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/spec/broken_spec.lua"}
        {"type":"problem","file":"/testbed/spec/broken_spec.lua","status":"unloaded"}
        {"type":"finish","file":"/testbed/spec/broken_spec.lua"}
        {"type":"start","file":"/testbed/spec/numbers_spec.lua"}
        {"type":"test","file":"/testbed/spec/numbers_spec.lua","titles":["passes"],"status":"pass"}
        {"type":"test","file":"/testbed/spec/numbers_spec.lua","titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/spec/numbers_spec.lua","titles":["is skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/spec/numbers_spec.lua","titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/spec/numbers_spec.lua","titles":["twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/spec/numbers_spec.lua"}
        {"type":"end"}
