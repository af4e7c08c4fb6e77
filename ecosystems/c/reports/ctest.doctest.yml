version: doctest-dev	2.4.9~ds-1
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
              "line" : 7,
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
        set_tests_properties(cases PROPERTIES  _BACKTRACE_TRIPLES "/testbed/CMakeLists.txt;7;add_test;/testbed/CMakeLists.txt;0;")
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
      - --list-test-cases
    env: {}
    code: 0
    stdout: |
      [doctest] listing all test case names
      ===============================================================================
      passes
      fails
      throws
      twice
      ===============================================================================
      [doctest] unskipped test cases passing the current filters: 4
  - argv:
      - /testbed/build/cases
      - --reporters=xml
      - --out=/taskmill/report-1/report.xml
    env: {}
    code: 1
    files:
      /taskmill/report-1/report.xml: |
        <?xml version="1.0" encoding="UTF-8"?>
        <doctest binary="/testbed/build/cases" version="2.4.9">
          <Options order_by="file" rand_seed="0" first="0" last="4294967295" abort_after="0" subcase_filter_levels="2147483647" case_sensitive="false" no_throw="false" no_skip="false"/>
          <TestSuite>
            <TestCase name="passes" filename="/testbed/tests/cases.cpp" line="4">
              <OverallResultsAsserts successes="1" failures="0" test_case_success="true"/>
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
              <OverallResultsAsserts successes="0" failures="1" test_case_success="false"/>
            </TestCase>
            <TestCase name="throws" filename="/testbed/tests/cases.cpp" line="6">
              <Exception crash="false">
                unknown exception
              </Exception>
              <OverallResultsAsserts successes="0" failures="0" test_case_success="false"/>
            </TestCase>
            <TestCase name="is skipped" filename="/testbed/tests/cases.cpp" line="7" skipped="true"/>
            <TestCase name="twice" filename="/testbed/tests/cases.cpp" line="8">
              <SubCase name="of 2" filename="/testbed/tests/cases.cpp" line="9">
              </SubCase>
              <SubCase name="of 3" filename="/testbed/tests/cases.cpp" line="10">
                <Expression success="false" type="CHECK" filename="/testbed/tests/cases.cpp" line="10">
                  <Original>
                    3 + 2 == 3 * 2
                  </Original>
                  <Expanded>
                    5 == 6
                  </Expanded>
                </Expression>
              </SubCase>
              <OverallResultsAsserts successes="1" failures="1" test_case_success="false"/>
            </TestCase>
          </TestSuite>
          <OverallResultsAsserts successes="2" failures="2"/>
          <OverallResultsTestCases successes="1" failures="3" skipped="1"/>
        </doctest>
