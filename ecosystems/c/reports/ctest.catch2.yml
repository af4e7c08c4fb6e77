version: catch2	2.13.10-1
command:
  runner: ctest
  argv:
    - ctest
    - --test-dir
    - build
  targets: []
  cwd: .
  env: {}
files:
  /testbed/build/.cmake/api/v1/reply/target-cases-Debug-77ef8a7b48676abea53b.json: |
    {
    	"artifacts" : 
    	[
    		{
    			"path" : "cases"
    		}
    	],
    	"backtrace" : 1,
    	"backtraceGraph" : 
    	{
    		"commands" : 
    		[
    			"add_executable"
    		],
    		"files" : 
    		[
    			"CMakeLists.txt"
    		],
    		"nodes" : 
    		[
    			{
    				"file" : 0
    			},
    			{
    				"command" : 0,
    				"file" : 0,
    				"line" : 6,
    				"parent" : 0
    			}
    		]
    	},
    	"compileGroups" : 
    	[
    		{
    			"language" : "CXX",
    			"sourceIndexes" : 
    			[
    				0,
    				1
    			]
    		}
    	],
    	"id" : "cases::@6890427a1f51a3e7e1df",
    	"link" : 
    	{
    		"commandFragments" : 
    		[
    			{
    				"fragment" : "",
    				"role" : "flags"
    			}
    		],
    		"language" : "CXX"
    	},
    	"name" : "cases",
    	"nameOnDisk" : "cases",
    	"paths" : 
    	{
    		"build" : ".",
    		"source" : "."
    	},
    	"sourceGroups" : 
    	[
    		{
    			"name" : "Source Files",
    			"sourceIndexes" : 
    			[
    				0,
    				1
    			]
    		}
    	],
    	"sources" : 
    	[
    		{
    			"backtrace" : 1,
    			"compileGroupIndex" : 0,
    			"path" : "tests/cases.cpp",
    			"sourceGroupIndex" : 0
    		},
    		{
    			"backtrace" : 1,
    			"compileGroupIndex" : 0,
    			"path" : "twice.cpp",
    			"sourceGroupIndex" : 0
    		}
    	],
    	"type" : "EXECUTABLE"
    }
calls:
  - argv:
      - ctest
      - --test-dir
      - build
      - --show-only=json-v1
    code: 0
    stdout: |-
      {
        "backtraceGraph" : 
        {
          "commands" : 
          [
            "add_test"
          ],
          "files" : 
          [
            "/testbed/CMakeLists.txt"
          ],
          "nodes" : 
          [
            {
              "file" : 0
            },
            {
              "command" : 0,
              "file" : 0,
              "line" : 8,
              "parent" : 0
            }
          ]
        },
        "kind" : "ctestInfo",
        "tests" : 
        [
          {
            "backtrace" : 1,
            "command" : 
            [
              "/testbed/build/cases"
            ],
            "name" : "cases",
            "properties" : 
            [
              {
                "name" : "WORKING_DIRECTORY",
                "value" : "/testbed/build"
              }
            ]
          }
        ],
        "version" : 
        {
          "major" : 1,
          "minor" : 0
        }
      }
    files:
      /testbed/build/CTestTestfile.cmake: |
        # CMake generated Testfile for 
        # Source directory: /testbed
        # Build directory: /testbed/build
        # 
        # This file includes the relevant testing commands required for 
        # testing this directory and lists subdirectories to be tested as well.
        add_test(cases "/testbed/build/cases")
        set_tests_properties(cases PROPERTIES  _BACKTRACE_TRIPLES "/testbed/CMakeLists.txt;8;add_test;/testbed/CMakeLists.txt;0;")
  - argv:
      - ninja
      - -C
      - /testbed/build
      - -j2
      - -k0
      - all
      - cases
    code: 0
  - argv:
      - ninja
      - -C
      - /testbed/build
      - -j2
      - cases
    code: 0
  - argv:
      - /testbed/build/cases
      - --list-test-names-only
    env: {}
    code: 3
    stdout: |
      passes
      fails
      twice
  - argv:
      - /testbed/build/cases
      - --reporter
      - xml
      - --out
      - /taskmill/report-1/report.xml
    env: {}
    code: 2
    files:
      /taskmill/report-1/report.xml: |
        <?xml version="1.0" encoding="UTF-8"?>
        <Catch name="cases">
          <Group name="cases">
            <TestCase name="passes" filename="/testbed/tests/cases.cpp" line="4">
              <OverallResult success="true"/>
            </TestCase>
            <TestCase name="fails" filename="/testbed/tests/cases.cpp" line="5">
              <Expression success="false" type="CHECK" filename="/testbed/tests/cases.cpp" line="5">
                <Original>
                  2 + 2 == 5
                </Original>
                <Expanded>
                  4 == 5
                </Expanded>
              </Expression>
              <OverallResult success="false"/>
            </TestCase>
            <TestCase name="twice" filename="/testbed/tests/cases.cpp" line="7">
              <Section name="of 2" filename="/testbed/tests/cases.cpp" line="8">
                <OverallResults successes="1" failures="0" expectedFailures="0"/>
              </Section>
              <Section name="of 3" filename="/testbed/tests/cases.cpp" line="9">
                <Expression success="false" type="CHECK" filename="/testbed/tests/cases.cpp" line="9">
                  <Original>
                    3 + 2 == 3 * 2
                  </Original>
                  <Expanded>
                    5 == 6
                  </Expanded>
                </Expression>
                <OverallResults successes="0" failures="1" expectedFailures="0"/>
              </Section>
              <OverallResult success="false"/>
            </TestCase>
            <OverallResults successes="2" failures="2" expectedFailures="0"/>
            <OverallResultsCases successes="1" failures="2" expectedFailures="0"/>
          </Group>
          <OverallResults successes="2" failures="2" expectedFailures="0"/>
          <OverallResultsCases successes="1" failures="2" expectedFailures="0"/>
        </Catch>
