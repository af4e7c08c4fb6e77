version: Bash 5.2.15(1)-release
command:
  runner: exit-status
  argv:
    - bash
    - check.sh
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - bash
      - check.sh
    code: 1
