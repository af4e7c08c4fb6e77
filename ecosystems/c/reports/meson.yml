version: Meson 1.0.1
command:
  runner: meson
  argv:
    - meson
    - test
    - -C
    - build
  targets: []
  cwd: .
  env: {}
files:
  /testbed/build/meson-info/intro-targets.json: '[{"name": "numbers", "id": "numbers@sta", "type": "static library", "defined_in": "/testbed/meson.build", "filename": ["/testbed/build/libnumbers.a"], "build_by_default": true, "target_sources": [{"language": "c", "compiler": ["cc"], "parameters": ["-I/testbed/build/libnumbers.a.p", "-I/testbed/build", "-I/testbed", "-fdiagnostics-color=always", "-D_FILE_OFFSET_BITS=64", "-Wall", "-Winvalid-pch", "-O0", "-fPIC"], "sources": ["/testbed/twice.c"], "generated_sources": []}], "extra_files": [], "subproject": null, "installed": false}, {"name": "passes", "id": "59830eb@@passes@exe", "type": "executable", "defined_in": "/testbed/tests/meson.build", "filename": ["/testbed/build/tests/passes"], "build_by_default": true, "target_sources": [{"language": "c", "compiler": ["cc"], "parameters": ["-I/testbed/build/tests/passes.p", "-I/testbed/build/tests", "-I/testbed/tests", "-fdiagnostics-color=always", "-D_FILE_OFFSET_BITS=64", "-Wall", "-Winvalid-pch", "-O0"], "sources": ["/testbed/tests/passes.c"], "generated_sources": []}], "extra_files": [], "subproject": null, "installed": false}, {"name": "fails", "id": "59830eb@@fails@exe", "type": "executable", "defined_in": "/testbed/tests/meson.build", "filename": ["/testbed/build/tests/fails"], "build_by_default": true, "target_sources": [{"language": "c", "compiler": ["cc"], "parameters": ["-I/testbed/build/tests/fails.p", "-I/testbed/build/tests", "-I/testbed/tests", "-fdiagnostics-color=always", "-D_FILE_OFFSET_BITS=64", "-Wall", "-Winvalid-pch", "-O0"], "sources": ["/testbed/tests/fails.c"], "generated_sources": []}], "extra_files": [], "subproject": null, "installed": false}, {"name": "skips", "id": "59830eb@@skips@exe", "type": "executable", "defined_in": "/testbed/tests/meson.build", "filename": ["/testbed/build/tests/skips"], "build_by_default": true, "target_sources": [{"language": "c", "compiler": ["cc"], "parameters": ["-I/testbed/build/tests/skips.p", "-I/testbed/build/tests", "-I/testbed/tests", "-fdiagnostics-color=always", "-D_FILE_OFFSET_BITS=64", "-Wall", "-Winvalid-pch", "-O0"], "sources": ["/testbed/tests/skips.c"], "generated_sources": []}], "extra_files": [], "subproject": null, "installed": false}]'
  /testbed/build/meson-info/intro-tests.json: '[{"cmd": ["/testbed/build/tests/passes"], "env": {}, "name": "passes", "workdir": null, "timeout": 30, "suite": ["numbers"], "is_parallel": true, "priority": 0, "protocol": "exitcode", "depends": ["59830eb@@passes@exe"]}, {"cmd": ["/testbed/build/tests/fails"], "env": {}, "name": "fails", "workdir": null, "timeout": 30, "suite": ["numbers"], "is_parallel": true, "priority": 0, "protocol": "exitcode", "depends": ["59830eb@@fails@exe"]}, {"cmd": ["/testbed/build/tests/skips"], "env": {}, "name": "skips", "workdir": null, "timeout": 30, "suite": ["numbers"], "is_parallel": true, "priority": 0, "protocol": "exitcode", "depends": ["59830eb@@skips@exe"]}]'
calls:
  - argv:
      - ninja
      - -C
      - /testbed/build
      - -j2
      - -k0
      - all
      - tests/passes
      - tests/fails
      - tests/skips
    code: 0
  - argv:
      - ninja
      - -C
      - /testbed/build
      - -j2
      - tests/passes
    code: 0
  - argv:
      - meson
      - test
      - -C
      - build
      - --no-rebuild
      - --print-errorlogs
      - --logbase=taskmill-PID-0
      - --
      - :passes
    code: 0
    files:
      /testbed/build/meson-logs/taskmill-PID-0.json: |
        {"name": "passes", "stdout": "", "result": "OK", "starttime": 1798612821.687016, "duration": 0.05475211143493652, "returncode": 0, "env": {"PATH": "/testbed/node_modules/.bin:/node_modules/.bin:/opt/toolchain/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOSTNAME": "HOST", "MAMBA_ROOT_PREFIX": "/opt/conda", "LANG": "C.UTF-8", "DEBIAN_FRONTEND": "noninteractive", "HOME": "/root", "CI": "true", "NO_COLOR": "1", "TASKMILL_PROCESS": "5bc9ab88-941f-415f-94c3-62375b9f4081", "MALLOC_PERTURB_": "192"}, "command": ["/testbed/build/tests/passes"]}
  - argv:
      - ninja
      - -C
      - /testbed/build
      - -j2
      - tests/fails
    code: 0
  - argv:
      - meson
      - test
      - -C
      - build
      - --no-rebuild
      - --print-errorlogs
      - --logbase=taskmill-PID-1
      - --
      - :fails
    code: 1
    files:
      /testbed/build/meson-logs/taskmill-PID-1.json: |
        {"name": "fails", "stdout": "", "result": "FAIL", "starttime": 1798612824.2292657, "duration": 0.07258844375610352, "returncode": 1, "env": {"PATH": "/testbed/node_modules/.bin:/node_modules/.bin:/opt/toolchain/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOSTNAME": "HOST", "MAMBA_ROOT_PREFIX": "/opt/conda", "LANG": "C.UTF-8", "DEBIAN_FRONTEND": "noninteractive", "HOME": "/root", "CI": "true", "NO_COLOR": "1", "TASKMILL_PROCESS": "55bdd484-737d-42be-a81f-74de82889ac2", "MALLOC_PERTURB_": "250"}, "command": ["/testbed/build/tests/fails"]}
  - argv:
      - ninja
      - -C
      - /testbed/build
      - -j2
      - tests/skips
    code: 0
  - argv:
      - meson
      - test
      - -C
      - build
      - --no-rebuild
      - --print-errorlogs
      - --logbase=taskmill-PID-2
      - --
      - :skips
    code: 0
    files:
      /testbed/build/meson-logs/taskmill-PID-2.json: |
        {"name": "skips", "stdout": "", "result": "SKIP", "starttime": 1798612826.4701328, "duration": 0.050537109375, "returncode": 77, "env": {"PATH": "/testbed/node_modules/.bin:/node_modules/.bin:/opt/toolchain/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOSTNAME": "HOST", "MAMBA_ROOT_PREFIX": "/opt/conda", "LANG": "C.UTF-8", "DEBIAN_FRONTEND": "noninteractive", "HOME": "/root", "CI": "true", "NO_COLOR": "1", "TASKMILL_PROCESS": "88d668ab-764d-4dd8-b552-eda2969c79d9", "MALLOC_PERTURB_": "134"}, "command": ["/testbed/build/tests/skips"]}
