version: Gradle 8.11.1
command:
  runner: gradle
  argv:
    - gradle
    - --no-daemon
    - --console=plain
    - --no-build-cache
    - -Dorg.gradle.java.installations.auto-download=false
    - --offline
    - --continue
    - test
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - gradle
      - --no-daemon
      - --console=plain
      - --no-build-cache
      - -Dorg.gradle.java.installations.auto-download=false
      - --offline
      - --continue
      - test
    code: 0
    stdout: |
      To honour the JVM settings for this build a single-use Daemon process will be forked. For more on this, please refer to https://docs.gradle.org/8.11.1/userguide/gradle_daemon.html#sec:disabling_the_daemon in the Gradle documentation.
      Daemon will be stopped at the end of the build 
      > Task :numbers:compileJava UP-TO-DATE
      > Task :numbers:processResources NO-SOURCE
      > Task :numbers:classes UP-TO-DATE
      > Task :numbers:compileTestJava
      > Task :numbers:processTestResources NO-SOURCE
      > Task :numbers:testClasses
      > Task :numbers:test

      NumbersTest > fails() FAILED
          lib.NumbersTest$Wrong

      NumbersTest > twice(int) > [2] 3 FAILED
          lib.NumbersTest$Wrong

      6 tests completed, 2 failed, 1 skipped
      There were failing tests. See the report at: file:///testbed/numbers/build/reports/tests/test/index.html
      [Incubating] Problems report is available at: file:///testbed/build/reports/problems/problems-report.html

      Deprecated Gradle features were used in this build, making it incompatible with Gradle 9.0.

      You can use '--warning-mode all' to show the individual deprecation warnings and determine if they come from your own scripts or plugins.

      For more on this, please refer to https://docs.gradle.org/8.11.1/userguide/command_line_interface.html#sec:command_line_warnings in the Gradle documentation.

      BUILD SUCCESSFUL in 4m 55s
      3 actionable tasks: 2 executed, 1 up-to-date
    files:
      /testbed/numbers/build/test-results/test/TEST-lib.NumbersTest$Inner.xml: |
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite name="lib.NumbersTest$Inner" tests="1" skipped="0" failures="0" errors="0" timestamp="2026-12-30T06:33:07" hostname="HOST" time="0.135">
          <properties/>
          <testcase name="passesToo()" classname="lib.NumbersTest$Inner" time="0.135"/>
          <system-out><![CDATA[]]></system-out>
          <system-err><![CDATA[]]></system-err>
        </testsuite>
      /testbed/numbers/build/test-results/test/TEST-lib.NumbersTest.xml: |
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite name="lib.NumbersTest" tests="5" skipped="1" failures="2" errors="0" timestamp="2026-12-30T06:33:01" hostname="HOST" time="5.892">
          <properties/>
          <testcase name="passes()" classname="lib.NumbersTest" time="1.236"/>
          <testcase name="fails()" classname="lib.NumbersTest" time="0.311">
            <failure message="lib.NumbersTest$Wrong" type="lib.NumbersTest$Wrong">lib.NumbersTest$Wrong
        </failure>
          </testcase>
          <testcase name="[1] 2" classname="lib.NumbersTest" time="1.639"/>
          <testcase name="[2] 3" classname="lib.NumbersTest" time="0.154">
            <failure message="lib.NumbersTest$Wrong" type="lib.NumbersTest$Wrong">lib.NumbersTest$Wrong
        </failure>
          </testcase>
          <testcase name="isSkipped()" classname="lib.NumbersTest" time="0.009">
            <skipped/>
          </testcase>
          <system-out><![CDATA[]]></system-out>
          <system-err><![CDATA[]]></system-err>
        </testsuite>
