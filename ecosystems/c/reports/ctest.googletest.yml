version: libgtest-dev:amd64	1.12.1-0.2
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
  /testbed/build/.cmake/api/v1/reply/target-cases-Debug-edc8d2eb2418361f2bd4.json: |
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
    			"add_executable",
    			"target_link_libraries",
    			"set_target_properties",
    			"include",
    			"find_package"
    		],
    		"files" : 
    		[
    			"CMakeLists.txt",
    			"/usr/lib/x86_64-linux-gnu/cmake/GTest/GTestTargets.cmake",
    			"/usr/lib/x86_64-linux-gnu/cmake/GTest/GTestConfig.cmake",
    			"/usr/share/cmake-3.25/Modules/FindGTest.cmake"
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
    			},
    			{
    				"command" : 1,
    				"file" : 0,
    				"line" : 8,
    				"parent" : 0
    			},
    			{
    				"command" : 4,
    				"file" : 0,
    				"line" : 7,
    				"parent" : 0
    			},
    			{
    				"file" : 3,
    				"parent" : 3
    			},
    			{
    				"command" : 4,
    				"file" : 3,
    				"line" : 194,
    				"parent" : 4
    			},
    			{
    				"file" : 2,
    				"parent" : 5
    			},
    			{
    				"command" : 3,
    				"file" : 2,
    				"line" : 42,
    				"parent" : 6
    			},
    			{
    				"file" : 1,
    				"parent" : 7
    			},
    			{
    				"command" : 2,
    				"file" : 1,
    				"line" : 77,
    				"parent" : 8
    			}
    		]
    	},
    	"compileGroups" : 
    	[
    		{
    			"compileCommandFragments" : 
    			[
    				{
    					"backtrace" : 2,
    					"fragment" : "-DGTEST_HAS_PTHREAD=1"
    				}
    			],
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
    			},
    			{
    				"backtrace" : 2,
    				"fragment" : "/usr/lib/x86_64-linux-gnu/libgtest_main.a",
    				"role" : "libraries"
    			},
    			{
    				"backtrace" : 9,
    				"fragment" : "/usr/lib/x86_64-linux-gnu/libgtest.a",
    				"role" : "libraries"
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
          "commands" : [],
          "files" : [],
          "nodes" : []
        },
        "kind" : "ctestInfo",
        "tests" : 
        [
          {
            "command" : 
            [
              "/testbed/build/cases",
              "--gtest_filter=Twice.of2",
              "--gtest_also_run_disabled_tests"
            ],
            "name" : "Twice.of2",
            "properties" : 
            [
              {
                "name" : "SKIP_REGULAR_EXPRESSION",
                "value" : 
                [
                  "\\[  SKIPPED \\]"
                ]
              },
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
        include("/testbed/build/cases[1]_include.cmake")
      /testbed/build/cases[1]_include.cmake: |
        if(EXISTS "/testbed/build/cases[1]_tests.cmake")
          include("/testbed/build/cases[1]_tests.cmake")
        else()
          add_test(cases_NOT_BUILT cases_NOT_BUILT)
        endif()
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
      - --gtest_list_tests
    env: {}
    code: 0
    stdout: |
      Running main() from ./googletest/src/gtest_main.cc
      Numbers.
        Passes
        Fails
        IsSkipped
        DISABLED_IsOff
      Small/Twice.
        Of/0  # GetParam() = 2
        Of/1  # GetParam() = 3
  - argv:
      - /testbed/build/cases
      - --gtest_output=xml:/taskmill/report-1/report.xml
      - --gtest_color=no
    env: {}
    code: 1
    files:
      /taskmill/report-1/report.xml: |
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites tests="6" failures="2" disabled="1" errors="0" time="0.012" timestamp="2026-12-30T06:39:49.861" name="AllTests">
          <testsuite name="Numbers" tests="4" failures="1" disabled="1" skipped="1" errors="0" time="0" timestamp="2026-12-30T06:39:49.873">
            <testcase name="Passes" file="/testbed/tests/cases.cpp" line="3" status="run" result="completed" time="0" timestamp="2026-12-30T06:39:49.873" classname="Numbers" />
            <testcase name="Fails" file="/testbed/tests/cases.cpp" line="4" status="run" result="completed" time="0" timestamp="2026-12-30T06:39:49.873" classname="Numbers">
              <failure message="/testbed/tests/cases.cpp:4&#x0A;Expected equality of these values:&#x0A;  2 + 2&#x0A;    Which is: 4&#x0A;  5" type=""><![CDATA[/testbed/tests/cases.cpp:4
        Expected equality of these values:
          2 + 2
            Which is: 4
          5]]></failure>
            </testcase>
            <testcase name="IsSkipped" file="/testbed/tests/cases.cpp" line="5" status="run" result="skipped" time="0" timestamp="2026-12-30T06:39:49.873" classname="Numbers">
              <skipped message="/testbed/tests/cases.cpp:5&#x0A;"><![CDATA[/testbed/tests/cases.cpp:5
        ]]></skipped>
            </testcase>
            <testcase name="DISABLED_IsOff" file="/testbed/tests/cases.cpp" line="6" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Numbers" />
          </testsuite>
          <testsuite name="Small/Twice" tests="2" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-30T06:39:49.873">
            <testcase name="Of/0" value_param="2" file="/testbed/tests/cases.cpp" line="9" status="run" result="completed" time="0" timestamp="2026-12-30T06:39:49.873" classname="Small/Twice" />
            <testcase name="Of/1" value_param="3" file="/testbed/tests/cases.cpp" line="9" status="run" result="completed" time="0" timestamp="2026-12-30T06:39:49.873" classname="Small/Twice">
              <failure message="/testbed/tests/cases.cpp:9&#x0A;Expected equality of these values:&#x0A;  GetParam() + 2&#x0A;    Which is: 5&#x0A;  GetParam() * 2&#x0A;    Which is: 6" type=""><![CDATA[/testbed/tests/cases.cpp:9
        Expected equality of these values:
          GetParam() + 2
            Which is: 5
          GetParam() * 2
            Which is: 6]]></failure>
            </testcase>
          </testsuite>
        </testsuites>
