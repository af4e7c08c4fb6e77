version: Catch2 3.5.4
command:
  runner: program
  argv:
    - build/cases
  targets:
    - tests/cases.cpp
  cwd: .
  env: {}
calls:
  - argv:
      - /testbed/build/cases
      - --list-tests
      - --verbosity
      - quiet
    code: 0
    stdout: |
      passes
      fails
      is skipped
      some
      wrong
  - argv:
      - /testbed/build/cases
      - --reporter
      - xml
      - --out
      - /taskmill/report-1/report.xml
    code: 2
    files:
      /taskmill/report-1/report.xml: |
        <?xml version="1.0" encoding="UTF-8"?>
        <Catch2TestRun name="cases" rng-seed="3736507301" xml-format-version="3" catch2-version="3.5.4">
          <TestCase name="passes" filename="/testbed/tests/cases.cpp" line="3">
            <Section name="unlisted" filename="/testbed/tests/cases.cpp" line="3">
              <OverallResults successes="1" failures="0" expectedFailures="0" skipped="false"/>
            </Section>
            <OverallResult success="true" skips="0"/>
          </TestCase>
          <TestCase name="fails" filename="/testbed/tests/cases.cpp" line="4">
            <Expression success="false" type="CHECK" filename="/testbed/tests/cases.cpp" line="4">
              <Original>
                2 + 2 == 5
              </Original>
              <Expanded>
                4 == 5
              </Expanded>
            </Expression>
            <OverallResult success="false" skips="0"/>
          </TestCase>
          <TestCase name="is skipped" filename="/testbed/tests/cases.cpp" line="5">
            <Skip filename="/testbed/tests/cases.cpp" line="5"/>
            <OverallResult success="true" skips="1"/>
          </TestCase>
          <TestCase name="some" filename="/testbed/tests/cases.cpp" line="8">
            <Section name="twice" filename="/testbed/tests/cases.cpp" line="9">
              <Section name="of 2" filename="/testbed/tests/cases.cpp" line="9">
                <OverallResults successes="1" failures="0" expectedFailures="0" skipped="false"/>
              </Section>
              <OverallResults successes="1" failures="0" expectedFailures="0" skipped="false"/>
            </Section>
            <Section name="of none" filename="/testbed/tests/cases.cpp" line="10">
              <Skip filename="/testbed/tests/cases.cpp" line="10"/>
              <OverallResults successes="0" failures="0" expectedFailures="0" skipped="true"/>
            </Section>
            <OverallResult success="true" skips="1"/>
          </TestCase>
          <TestCase name="wrong" filename="/testbed/tests/cases.cpp" line="12">
            <Section name="of 3" filename="/testbed/tests/cases.cpp" line="13">
              <Expression success="false" type="CHECK" filename="/testbed/tests/cases.cpp" line="13">
                <Original>
                  3 + 2 == 3 * 2
                </Original>
                <Expanded>
                  5 == 6
                </Expanded>
              </Expression>
              <OverallResults successes="0" failures="1" expectedFailures="0" skipped="false"/>
            </Section>
            <Section name="of none" filename="/testbed/tests/cases.cpp" line="14">
              <Skip filename="/testbed/tests/cases.cpp" line="14"/>
              <OverallResults successes="0" failures="0" expectedFailures="0" skipped="true"/>
            </Section>
            <OverallResult success="false" skips="1"/>
          </TestCase>
          <OverallResults successes="2" failures="2" expectedFailures="0" skips="3"/>
          <OverallResultsCases successes="1" failures="2" expectedFailures="0" skips="2"/>
        </Catch2TestRun>
