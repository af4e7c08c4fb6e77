# The whole command is one test, and its exit status is the only report.
runsIn:
  command: { runner: exit-status, argv: [bash, check.sh] }
version: echo Bash $BASH_VERSION
files:
  check.sh: |
    test $((2 + 2)) = 5
expected:
  .: clean
  . > bash check.sh: fail
