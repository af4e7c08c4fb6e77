version: ctest version 3.25.1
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
  /testbed/build/.cmake/api/v1/reply/target-fails-Debug-fa0936c1ebc4c5e9743f.json: |
    {
    	"artifacts" : 
    	[
    		{
    			"path" : "tests/fails"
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
    			"tests/CMakeLists.txt"
    		],
    		"nodes" : 
    		[
    			{
    				"file" : 0
    			},
    			{
    				"command" : 0,
    				"file" : 0,
    				"line" : 2,
    				"parent" : 0
    			}
    		]
    	},
    	"compileGroups" : 
    	[
    		{
    			"language" : "C",
    			"sourceIndexes" : 
    			[
    				0
    			]
    		}
    	],
    	"id" : "fails::@a44f0ac069e85531cdee",
    	"link" : 
    	{
    		"commandFragments" : 
    		[
    			{
    				"fragment" : "",
    				"role" : "flags"
    			}
    		],
    		"language" : "C"
    	},
    	"name" : "fails",
    	"nameOnDisk" : "fails",
    	"paths" : 
    	{
    		"build" : "tests",
    		"source" : "tests"
    	},
    	"sourceGroups" : 
    	[
    		{
    			"name" : "Source Files",
    			"sourceIndexes" : 
    			[
    				0
    			]
    		}
    	],
    	"sources" : 
    	[
    		{
    			"backtrace" : 1,
    			"compileGroupIndex" : 0,
    			"path" : "tests/fails.c",
    			"sourceGroupIndex" : 0
    		}
    	],
    	"type" : "EXECUTABLE"
    }
  /testbed/build/.cmake/api/v1/reply/target-passes-Debug-b78255e100fecc521de8.json: |
    {
    	"artifacts" : 
    	[
    		{
    			"path" : "tests/passes"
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
    			"tests/CMakeLists.txt"
    		],
    		"nodes" : 
    		[
    			{
    				"file" : 0
    			},
    			{
    				"command" : 0,
    				"file" : 0,
    				"line" : 2,
    				"parent" : 0
    			}
    		]
    	},
    	"compileGroups" : 
    	[
    		{
    			"language" : "C",
    			"sourceIndexes" : 
    			[
    				0
    			]
    		}
    	],
    	"id" : "passes::@a44f0ac069e85531cdee",
    	"link" : 
    	{
    		"commandFragments" : 
    		[
    			{
    				"fragment" : "",
    				"role" : "flags"
    			}
    		],
    		"language" : "C"
    	},
    	"name" : "passes",
    	"nameOnDisk" : "passes",
    	"paths" : 
    	{
    		"build" : "tests",
    		"source" : "tests"
    	},
    	"sourceGroups" : 
    	[
    		{
    			"name" : "Source Files",
    			"sourceIndexes" : 
    			[
    				0
    			]
    		}
    	],
    	"sources" : 
    	[
    		{
    			"backtrace" : 1,
    			"compileGroupIndex" : 0,
    			"path" : "tests/passes.c",
    			"sourceGroupIndex" : 0
    		}
    	],
    	"type" : "EXECUTABLE"
    }
  /testbed/build/.cmake/api/v1/reply/target-skips-Debug-d533e4237ec7d3cb428b.json: |
    {
    	"artifacts" : 
    	[
    		{
    			"path" : "tests/skips"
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
    			"tests/CMakeLists.txt"
    		],
    		"nodes" : 
    		[
    			{
    				"file" : 0
    			},
    			{
    				"command" : 0,
    				"file" : 0,
    				"line" : 2,
    				"parent" : 0
    			}
    		]
    	},
    	"compileGroups" : 
    	[
    		{
    			"language" : "C",
    			"sourceIndexes" : 
    			[
    				0
    			]
    		}
    	],
    	"id" : "skips::@a44f0ac069e85531cdee",
    	"link" : 
    	{
    		"commandFragments" : 
    		[
    			{
    				"fragment" : "",
    				"role" : "flags"
    			}
    		],
    		"language" : "C"
    	},
    	"name" : "skips",
    	"nameOnDisk" : "skips",
    	"paths" : 
    	{
    		"build" : "tests",
    		"source" : "tests"
    	},
    	"sourceGroups" : 
    	[
    		{
    			"name" : "Source Files",
    			"sourceIndexes" : 
    			[
    				0
    			]
    		}
    	],
    	"sources" : 
    	[
    		{
    			"backtrace" : 1,
    			"compileGroupIndex" : 0,
    			"path" : "tests/skips.c",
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
            "/testbed/tests/CMakeLists.txt"
          ],
          "nodes" : 
          [
            {
              "file" : 0
            },
            {
              "command" : 0,
              "file" : 0,
              "line" : 3,
              "parent" : 0
            },
            {
              "file" : 0
            },
            {
              "command" : 0,
              "file" : 0,
              "line" : 3,
              "parent" : 2
            },
            {
              "file" : 0
            },
            {
              "command" : 0,
              "file" : 0,
              "line" : 3,
              "parent" : 4
            }
          ]
        },
        "kind" : "ctestInfo",
        "tests" : 
        [
          {
            "backtrace" : 1,
            "name" : "passes",
            "properties" : 
            [
              {
                "name" : "WORKING_DIRECTORY",
                "value" : "/testbed/build/tests"
              }
            ]
          },
          {
            "backtrace" : 3,
            "name" : "fails",
            "properties" : 
            [
              {
                "name" : "WORKING_DIRECTORY",
                "value" : "/testbed/build/tests"
              }
            ]
          },
          {
            "backtrace" : 5,
            "name" : "skips",
            "properties" : 
            [
              {
                "name" : "SKIP_RETURN_CODE",
                "value" : 77
              },
              {
                "name" : "WORKING_DIRECTORY",
                "value" : "/testbed/build/tests"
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
        subdirs("tests")
      /testbed/build/tests/CTestTestfile.cmake: |
        # CMake generated Testfile for 
        # Source directory: /testbed/tests
        # Build directory: /testbed/build/tests
        # 
        # This file includes the relevant testing commands required for 
        # testing this directory and lists subdirectories to be tested as well.
        add_test(passes "passes")
        set_tests_properties(passes PROPERTIES  _BACKTRACE_TRIPLES "/testbed/tests/CMakeLists.txt;3;add_test;/testbed/tests/CMakeLists.txt;0;")
        add_test(fails "fails")
        set_tests_properties(fails PROPERTIES  _BACKTRACE_TRIPLES "/testbed/tests/CMakeLists.txt;3;add_test;/testbed/tests/CMakeLists.txt;0;")
        add_test(skips "skips")
        set_tests_properties(skips PROPERTIES  SKIP_RETURN_CODE "77" _BACKTRACE_TRIPLES "/testbed/tests/CMakeLists.txt;3;add_test;/testbed/tests/CMakeLists.txt;0;")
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
      - ctest
      - --test-dir
      - build
      - --output-on-failure
      - --output-junit
      - /taskmill/report-1/report
      - -R
      - ^passes$
    code: 0
    files:
      /taskmill/report-1/report: |
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite name="(empty)"
        	tests="1"
        	failures="0"
        	disabled="0"
        	skipped="0"
        	hostname=""
        	time="0"
        	timestamp="2026-12-30T06:37:40"
        	>
        	<testcase name="passes" classname="passes" time="0.0996888" status="run">
        		<system-out></system-out>
        	</testcase>
        </testsuite>
  - argv:
      - ninja
      - -C
      - /testbed/build
      - -j2
      - tests/fails
    code: 0
  - argv:
      - ctest
      - --test-dir
      - build
      - --output-on-failure
      - --output-junit
      - /taskmill/report-2/report
      - -R
      - ^fails$
    code: 8
    files:
      /taskmill/report-2/report: |
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite name="(empty)"
        	tests="1"
        	failures="1"
        	disabled="0"
        	skipped="0"
        	hostname=""
        	time="0"
        	timestamp="2026-12-30T06:37:41"
        	>
        	<testcase name="fails" classname="fails" time="0.0692301" status="fail">
        		<failure message=""/>
        		<system-out></system-out>
        	</testcase>
        </testsuite>
  - argv:
      - ninja
      - -C
      - /testbed/build
      - -j2
      - tests/skips
    code: 0
  - argv:
      - ctest
      - --test-dir
      - build
      - --output-on-failure
      - --output-junit
      - /taskmill/report-3/report
      - -R
      - ^skips$
    code: 0
    files:
      /taskmill/report-3/report: |
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite name="(empty)"
        	tests="1"
        	failures="0"
        	disabled="0"
        	skipped="1"
        	hostname=""
        	time="0"
        	timestamp="2026-12-30T06:37:41"
        	>
        	<testcase name="skips" classname="skips" time="0.0400283" status="notrun">
        		<skipped message="SKIP_RETURN_CODE=77"/>
        		<system-out></system-out>
        	</testcase>
        </testsuite>
