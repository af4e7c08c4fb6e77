version: go version go1.22.12 linux/amd64
command:
  runner: go-test
  argv:
    - go
    - test
  targets:
    - ./...
  cwd: .
  env: {}
calls:
  - argv:
      - go
      - list
      - -e
      - -f
      - "{{if or .TestGoFiles .XTestGoFiles .Error}}{{.ImportPath}} {{.Dir}}{{end}}"
      - ./...
    env:
      GOPROXY: off
    code: 0
    stdout: |
      example.test/numbers/ginkgo1 /testbed/ginkgo1
      example.test/numbers/ginkgo2 /testbed/ginkgo2
      example.test/numbers/gocheck /testbed/gocheck
      example.test/numbers/parallel /testbed/parallel
  - argv:
      - go
      - test
      - -json
      - -vet=off
      - -count=1
      - -p=2
      - example.test/numbers/parallel
    env:
      GOPROXY: off
    code: 1
    stdout: |
      {"Time":"2026-12-30T09:12:09.095526346Z","Action":"start","Package":"example.test/numbers/parallel"}
      {"Time":"2026-12-30T09:12:09.295718162Z","Action":"run","Package":"example.test/numbers/parallel","Test":"TestWaits"}
      {"Time":"2026-12-30T09:12:09.295756474Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestWaits","Output":"=== RUN   TestWaits\n"}
      {"Time":"2026-12-30T09:12:09.296153408Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestWaits","Output":"=== PAUSE TestWaits\n"}
      {"Time":"2026-12-30T09:12:09.29616523Z","Action":"pause","Package":"example.test/numbers/parallel","Test":"TestWaits"}
      {"Time":"2026-12-30T09:12:09.296209122Z","Action":"run","Package":"example.test/numbers/parallel","Test":"TestPanics"}
      {"Time":"2026-12-30T09:12:09.296214512Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"=== RUN   TestPanics\n"}
      {"Time":"2026-12-30T09:12:09.296278893Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"--- FAIL: TestPanics (0.00s)\n"}
      {"Time":"2026-12-30T09:12:09.311447396Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"panic: now [recovered]\n"}
      {"Time":"2026-12-30T09:12:09.311491769Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"\tpanic: now\n"}
      {"Time":"2026-12-30T09:12:09.311498462Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"\n"}
      {"Time":"2026-12-30T09:12:09.311503371Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"goroutine 19 [running]:\n"}
      {"Time":"2026-12-30T09:12:09.311507689Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"testing.tRunner.func1.2({0x513860, 0x56e9d0})\n"}
      {"Time":"2026-12-30T09:12:09.311511957Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:1631 +0x24a\n"}
      {"Time":"2026-12-30T09:12:09.311516496Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"testing.tRunner.func1()\n"}
      {"Time":"2026-12-30T09:12:09.311884055Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:1634 +0x377\n"}
      {"Time":"2026-12-30T09:12:09.311895697Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"panic({0x513860?, 0x56e9d0?})\n"}
      {"Time":"2026-12-30T09:12:09.311901648Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/runtime/panic.go:770 +0x132\n"}
      {"Time":"2026-12-30T09:12:09.311905746Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"example.test/numbers/parallel.TestPanics(0xc0000be680?)\n"}
      {"Time":"2026-12-30T09:12:09.311909563Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"\t/testbed/parallel/parallel_test.go:6 +0x25\n"}
      {"Time":"2026-12-30T09:12:09.31191335Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"testing.tRunner(0xc0000be680, 0x548490)\n"}
      {"Time":"2026-12-30T09:12:09.311917317Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:1689 +0xfb\n"}
      {"Time":"2026-12-30T09:12:09.311921455Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"created by testing.(*T).Run in goroutine 1\n"}
      {"Time":"2026-12-30T09:12:09.311926364Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:1742 +0x390\n"}
      {"Time":"2026-12-30T09:12:09.34514319Z","Action":"fail","Package":"example.test/numbers/parallel","Test":"TestPanics","Elapsed":0}
      {"Time":"2026-12-30T09:12:09.345203393Z","Action":"output","Package":"example.test/numbers/parallel","Output":"FAIL\texample.test/numbers/parallel\t0.249s\n"}
      {"Time":"2026-12-30T09:12:09.345214765Z","Action":"fail","Package":"example.test/numbers/parallel","Elapsed":0.25}
  - argv:
      - go
      - test
      - -json
      - -vet=off
      - -count=1
      - -p=2
      - example.test/numbers/ginkgo1
      - -ginkgo.seed=1
      - -ginkgo.noColor
      - -ginkgo.v
    env:
      GOPROXY: off
    code: 1
    stdout: |
      {"Time":"2026-12-30T09:12:53.800964504Z","Action":"start","Package":"example.test/numbers/ginkgo1"}
      {"Time":"2026-12-30T09:12:54.043354557Z","Action":"run","Package":"example.test/numbers/ginkgo1","Test":"TestSuite"}
      {"Time":"2026-12-30T09:12:54.043402106Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"=== RUN   TestSuite\n"}
      {"Time":"2026-12-30T09:12:54.179951164Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"Running Suite: Numbers\n"}
      {"Time":"2026-12-30T09:12:54.18015738Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"======================\n"}
      {"Time":"2026-12-30T09:12:54.18016786Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"Random Seed: 1\n"}
      {"Time":"2026-12-30T09:12:54.180173761Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"Will run 6 of 7 specs\n"}
      {"Time":"2026-12-30T09:12:54.18017844Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204332602Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"stands alone\n"}
      {"Time":"2026-12-30T09:12:54.20437416Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"/testbed/ginkgo1/twice_test.go:25\n"}
      {"Time":"2026-12-30T09:12:54.204380833Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"•\n"}
      {"Time":"2026-12-30T09:12:54.204387986Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:12:54.204392695Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice of 2 \n"}
      {"Time":"2026-12-30T09:12:54.204400429Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  passes\n"}
      {"Time":"2026-12-30T09:12:54.204406511Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:14\n"}
      {"Time":"2026-12-30T09:12:54.20441137Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"no line break•\n"}
      {"Time":"2026-12-30T09:12:54.204416259Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:12:54.204421108Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"P [PENDING]\n"}
      {"Time":"2026-12-30T09:12:54.204426057Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice\n"}
      {"Time":"2026-12-30T09:12:54.204431057Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"/testbed/ginkgo1/twice_test.go:12\n"}
      {"Time":"2026-12-30T09:12:54.204435676Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  of 2\n"}
      {"Time":"2026-12-30T09:12:54.204440074Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:13\n"}
      {"Time":"2026-12-30T09:12:54.204444833Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    is pending\n"}
      {"Time":"2026-12-30T09:12:54.204449171Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    /testbed/ginkgo1/twice_test.go:15\n"}
      {"Time":"2026-12-30T09:12:54.204453759Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:12:54.204458328Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice of 2 \n"}
      {"Time":"2026-12-30T09:12:54.204463638Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  fails\n"}
      {"Time":"2026-12-30T09:12:54.204468086Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:16\n"}
      {"Time":"2026-12-30T09:12:54.20450227Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204507069Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"• Failure [0.000 seconds]\n"}
      {"Time":"2026-12-30T09:12:54.204517739Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice\n"}
      {"Time":"2026-12-30T09:12:54.204522308Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"/testbed/ginkgo1/twice_test.go:12\n"}
      {"Time":"2026-12-30T09:12:54.204526956Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  of 2\n"}
      {"Time":"2026-12-30T09:12:54.204531365Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:13\n"}
      {"Time":"2026-12-30T09:12:54.204535403Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    fails [It]\n"}
      {"Time":"2026-12-30T09:12:54.204539991Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    /testbed/ginkgo1/twice_test.go:16\n"}
      {"Time":"2026-12-30T09:12:54.204544289Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204548728Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    wrong\n"}
      {"Time":"2026-12-30T09:12:54.204553977Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204558215Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    /testbed/ginkgo1/twice_test.go:16\n"}
      {"Time":"2026-12-30T09:12:54.204562774Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:12:54.204567002Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice \n"}
      {"Time":"2026-12-30T09:12:54.20457125Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  is skipped\n"}
      {"Time":"2026-12-30T09:12:54.204575347Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:18\n"}
      {"Time":"2026-12-30T09:12:54.204580036Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204585126Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"S [SKIPPING] [0.000 seconds]\n"}
      {"Time":"2026-12-30T09:12:54.204589444Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice\n"}
      {"Time":"2026-12-30T09:12:54.204593612Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"/testbed/ginkgo1/twice_test.go:12\n"}
      {"Time":"2026-12-30T09:12:54.20459805Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  is skipped [It]\n"}
      {"Time":"2026-12-30T09:12:54.204602498Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:18\n"}
      {"Time":"2026-12-30T09:12:54.204607067Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204611405Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  later\n"}
      {"Time":"2026-12-30T09:12:54.204615613Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204620111Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:18\n"}
      {"Time":"2026-12-30T09:12:54.204624279Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:12:54.204628367Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice unprepared \n"}
      {"Time":"2026-12-30T09:12:54.204632945Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  fails\n"}
      {"Time":"2026-12-30T09:12:54.204637093Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:21\n"}
      {"Time":"2026-12-30T09:12:54.204642253Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204646391Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"• Failure in Spec Setup (BeforeEach) [0.000 seconds]\n"}
      {"Time":"2026-12-30T09:12:54.204651801Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice\n"}
      {"Time":"2026-12-30T09:12:54.20465655Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"/testbed/ginkgo1/twice_test.go:12\n"}
      {"Time":"2026-12-30T09:12:54.204660958Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  unprepared\n"}
      {"Time":"2026-12-30T09:12:54.204665216Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:19\n"}
      {"Time":"2026-12-30T09:12:54.204669484Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    fails [BeforeEach]\n"}
      {"Time":"2026-12-30T09:12:54.204674002Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    /testbed/ginkgo1/twice_test.go:21\n"}
      {"Time":"2026-12-30T09:12:54.204681256Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204685313Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    early\n"}
      {"Time":"2026-12-30T09:12:54.204697647Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.204702926Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"    /testbed/ginkgo1/twice_test.go:20\n"}
      {"Time":"2026-12-30T09:12:54.204707194Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:12:54.204711974Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"twice \n"}
      {"Time":"2026-12-30T09:12:54.204716141Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  passes last\n"}
      {"Time":"2026-12-30T09:12:54.244756252Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"  /testbed/ginkgo1/twice_test.go:23\n"}
      {"Time":"2026-12-30T09:12:54.2448033Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"STEP: a step\n"}
      {"Time":"2026-12-30T09:12:54.244816525Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"•\n"}
      {"Time":"2026-12-30T09:12:54.244826413Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.244836021Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"Summarizing 2 Failures:\n"}
      {"Time":"2026-12-30T09:12:54.244844137Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.244870897Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"[Fail] twice of 2 [It] fails \n"}
      {"Time":"2026-12-30T09:12:54.244880064Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"/testbed/ginkgo1/twice_test.go:16\n"}
      {"Time":"2026-12-30T09:12:54.244887628Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.244895473Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"[Fail] twice unprepared [BeforeEach] fails \n"}
      {"Time":"2026-12-30T09:12:54.244907445Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"/testbed/ginkgo1/twice_test.go:20\n"}
      {"Time":"2026-12-30T09:12:54.244914759Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:12:54.244922163Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"Ran 5 of 7 Specs in 0.001 seconds\n"}
      {"Time":"2026-12-30T09:12:54.244929196Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"FAIL! -- 3 Passed | 2 Failed | 1 Pending | 1 Skipped\n"}
      {"Time":"2026-12-30T09:12:54.24494739Z","Action":"output","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Output":"--- FAIL: TestSuite (0.14s)\n"}
      {"Time":"2026-12-30T09:12:54.244958291Z","Action":"fail","Package":"example.test/numbers/ginkgo1","Test":"TestSuite","Elapsed":0.14}
      {"Time":"2026-12-30T09:12:54.244992465Z","Action":"output","Package":"example.test/numbers/ginkgo1","Output":"FAIL\n"}
      {"Time":"2026-12-30T09:12:54.314955485Z","Action":"output","Package":"example.test/numbers/ginkgo1","Output":"FAIL\texample.test/numbers/ginkgo1\t0.482s\n"}
      {"Time":"2026-12-30T09:12:54.315015808Z","Action":"fail","Package":"example.test/numbers/ginkgo1","Elapsed":0.514}
  - argv:
      - go
      - test
      - -json
      - -vet=off
      - -count=1
      - -p=2
      - example.test/numbers/ginkgo2
      - -ginkgo.seed=1
      - -ginkgo.no-color
      - -ginkgo.json-report=/taskmill/report-2/report
    env:
      GOPROXY: off
    code: 0
    stdout: |
      {"Time":"2026-12-30T09:13:31.923061667Z","Action":"start","Package":"example.test/numbers/ginkgo2"}
      {"Time":"2026-12-30T09:13:32.125262129Z","Action":"run","Package":"example.test/numbers/ginkgo2","Test":"TestSuite"}
      {"Time":"2026-12-30T09:13:32.125297345Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"=== RUN   TestSuite\n"}
      {"Time":"2026-12-30T09:13:32.215819627Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"Running Suite: Numbers - /testbed/ginkgo2\n"}
      {"Time":"2026-12-30T09:13:32.215860914Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"=========================================\n"}
      {"Time":"2026-12-30T09:13:32.215866825Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"Random Seed: 1\n"}
      {"Time":"2026-12-30T09:13:32.215872075Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:13:32.215877716Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"Will run 2 of 3 specs\n"}
      {"Time":"2026-12-30T09:13:32.215883356Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"•\n"}
      {"Time":"2026-12-30T09:13:32.215889337Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:13:32.215894126Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"P [PENDING]\n"}
      {"Time":"2026-12-30T09:13:32.215901761Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"twice is pending\n"}
      {"Time":"2026-12-30T09:13:32.215905828Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"/testbed/ginkgo2/twice_test.go:14\n"}
      {"Time":"2026-12-30T09:13:32.215910337Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:13:32.215915326Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"↺ [FLAKEY TEST - TOOK 2 ATTEMPTS TO PASS] [0.000 seconds]\n"}
      {"Time":"2026-12-30T09:13:32.215921548Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"twice passes late\n"}
      {"Time":"2026-12-30T09:13:32.215925545Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"/testbed/ginkgo2/twice_test.go:15\n"}
      {"Time":"2026-12-30T09:13:32.215929482Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"------------------------------\n"}
      {"Time":"2026-12-30T09:13:32.21593356Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"\n"}
      {"Time":"2026-12-30T09:13:32.215937858Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"Ran 2 of 3 Specs in 0.000 seconds\n"}
      {"Time":"2026-12-30T09:13:32.215941946Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"SUCCESS! -- 2 Passed | 0 Failed | 1 Flaked | 1 Pending | 0 Skipped\n"}
      {"Time":"2026-12-30T09:13:32.215957265Z","Action":"output","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Output":"--- PASS: TestSuite (0.07s)\n"}
      {"Time":"2026-12-30T09:13:32.215963056Z","Action":"pass","Package":"example.test/numbers/ginkgo2","Test":"TestSuite","Elapsed":0.07}
      {"Time":"2026-12-30T09:13:32.215984997Z","Action":"output","Package":"example.test/numbers/ginkgo2","Output":"PASS\n"}
      {"Time":"2026-12-30T09:13:32.340161965Z","Action":"output","Package":"example.test/numbers/ginkgo2","Output":"ok  \texample.test/numbers/ginkgo2\t0.416s\n"}
      {"Time":"2026-12-30T09:13:32.340229512Z","Action":"pass","Package":"example.test/numbers/ginkgo2","Elapsed":0.417}
    files:
      /taskmill/report-2/report: |
        [
          {
            "SuitePath": "/testbed/ginkgo2",
            "SuiteDescription": "Numbers",
            "SuiteLabels": [],
            "SuiteSucceeded": true,
            "SuiteHasProgrammaticFocus": false,
            "SpecialSuiteFailureReasons": null,
            "PreRunStats": {
              "TotalSpecs": 3,
              "SpecsThatWillRun": 2
            },
            "StartTime": "2026-12-30T09:13:32.175838186Z",
            "EndTime": "2026-12-30T09:13:32.176335018Z",
            "RunTime": 496832,
            "SuiteConfig": {
              "RandomSeed": 1,
              "RandomizeAllSpecs": false,
              "FocusStrings": null,
              "SkipStrings": null,
              "FocusFiles": null,
              "SkipFiles": null,
              "LabelFilter": "",
              "FailOnPending": false,
              "FailFast": false,
              "FlakeAttempts": 0,
              "MustPassRepeatedly": 0,
              "DryRun": false,
              "PollProgressAfter": 0,
              "PollProgressInterval": 0,
              "Timeout": 3600000000000,
              "EmitSpecProgress": false,
              "OutputInterceptorMode": "",
              "SourceRoots": null,
              "GracePeriod": 30000000000,
              "ParallelProcess": 1,
              "ParallelTotal": 1,
              "ParallelHost": ""
            },
            "SpecReports": [
              {
                "ContainerHierarchyTexts": [
                  "twice"
                ],
                "ContainerHierarchyLocations": [
                  {
                    "FileName": "/testbed/ginkgo2/twice_test.go",
                    "LineNumber": 12
                  }
                ],
                "ContainerHierarchyLabels": [
                  []
                ],
                "LeafNodeType": "It",
                "LeafNodeLocation": {
                  "FileName": "/testbed/ginkgo2/twice_test.go",
                  "LineNumber": 13
                },
                "LeafNodeLabels": [],
                "LeafNodeText": "passes",
                "State": "passed",
                "StartTime": "2026-12-30T09:13:32.175957009Z",
                "EndTime": "2026-12-30T09:13:32.176054542Z",
                "RunTime": 97523,
                "ParallelProcess": 1,
                "NumAttempts": 1,
                "MaxFlakeAttempts": 0,
                "MaxMustPassRepeatedly": 0,
                "SpecEvents": [
                  {
                    "SpecEventType": "Node",
                    "CodeLocation": {
                      "FileName": "/testbed/ginkgo2/twice_test.go",
                      "LineNumber": 13
                    },
                    "TimelineLocation": {
                      "Order": 1,
                      "Time": "2026-12-30T09:13:32.175998336Z"
                    },
                    "Message": "passes",
                    "NodeType": "It"
                  },
                  {
                    "SpecEventType": "Node (End)",
                    "CodeLocation": {
                      "FileName": "/testbed/ginkgo2/twice_test.go",
                      "LineNumber": 13
                    },
                    "TimelineLocation": {
                      "Order": 3,
                      "Time": "2026-12-30T09:13:32.176052287Z"
                    },
                    "Message": "passes",
                    "Duration": 53952,
                    "NodeType": "It"
                  }
                ]
              },
              {
                "ContainerHierarchyTexts": [
                  "twice"
                ],
                "ContainerHierarchyLocations": [
                  {
                    "FileName": "/testbed/ginkgo2/twice_test.go",
                    "LineNumber": 12
                  }
                ],
                "ContainerHierarchyLabels": [
                  []
                ],
                "LeafNodeType": "It",
                "LeafNodeLocation": {
                  "FileName": "/testbed/ginkgo2/twice_test.go",
                  "LineNumber": 14
                },
                "LeafNodeLabels": [],
                "LeafNodeText": "is pending",
                "State": "pending",
                "StartTime": "2026-12-30T09:13:32.176078597Z",
                "EndTime": "0001-01-01T00:00:00Z",
                "RunTime": 0,
                "ParallelProcess": 1,
                "NumAttempts": 0,
                "MaxFlakeAttempts": 0,
                "MaxMustPassRepeatedly": 0
              },
              {
                "ContainerHierarchyTexts": [
                  "twice"
                ],
                "ContainerHierarchyLocations": [
                  {
                    "FileName": "/testbed/ginkgo2/twice_test.go",
                    "LineNumber": 12
                  }
                ],
                "ContainerHierarchyLabels": [
                  []
                ],
                "LeafNodeType": "It",
                "LeafNodeLocation": {
                  "FileName": "/testbed/ginkgo2/twice_test.go",
                  "LineNumber": 15
                },
                "LeafNodeLabels": [],
                "LeafNodeText": "passes late",
                "State": "passed",
                "StartTime": "2026-12-30T09:13:32.176118261Z",
                "EndTime": "2026-12-30T09:13:32.176292749Z",
                "RunTime": 174497,
                "ParallelProcess": 1,
                "NumAttempts": 2,
                "MaxFlakeAttempts": 2,
                "MaxMustPassRepeatedly": 0,
                "AdditionalFailures": [
                  {
                    "State": "failed",
                    "Failure": {
                      "Message": "Failure recorded during attempt 1:\nwrong",
                      "Location": {
                        "FileName": "/testbed/ginkgo2/twice_test.go",
                        "LineNumber": 15,
                        "FullStackTrace": "example.test/numbers/ginkgo2.init.func1.3()\n\t/testbed/ginkgo2/twice_test.go:15 +0x3d"
                      },
                      "TimelineLocation": {
                        "Order": 5,
                        "Time": "2026-12-30T09:13:32.176278632Z"
                      },
                      "FailureNodeContext": "leaf-node",
                      "FailureNodeType": "It",
                      "FailureNodeLocation": {
                        "FileName": "/testbed/ginkgo2/twice_test.go",
                        "LineNumber": 15
                      },
                      "ProgressReport": {
                        "LeafNodeLocation": {},
                        "SpecStartTime": "0001-01-01T00:00:00Z",
                        "CurrentNodeLocation": {},
                        "CurrentNodeStartTime": "0001-01-01T00:00:00Z",
                        "CurrentStepLocation": {},
                        "CurrentStepStartTime": "0001-01-01T00:00:00Z",
                        "TimelineLocation": {
                          "Time": "0001-01-01T00:00:00Z"
                        }
                      }
                    }
                  }
                ],
                "SpecEvents": [
                  {
                    "SpecEventType": "Node",
                    "CodeLocation": {
                      "FileName": "/testbed/ginkgo2/twice_test.go",
                      "LineNumber": 15
                    },
                    "TimelineLocation": {
                      "Order": 4,
                      "Time": "2026-12-30T09:13:32.176119263Z"
                    },
                    "Message": "passes late",
                    "NodeType": "It"
                  },
                  {
                    "SpecEventType": "Node (End)",
                    "CodeLocation": {
                      "FileName": "/testbed/ginkgo2/twice_test.go",
                      "LineNumber": 15
                    },
                    "TimelineLocation": {
                      "Order": 6,
                      "Time": "2026-12-30T09:13:32.176281327Z"
                    },
                    "Message": "passes late",
                    "Duration": 162074,
                    "NodeType": "It"
                  },
                  {
                    "SpecEventType": "Retry",
                    "CodeLocation": {},
                    "TimelineLocation": {
                      "Order": 7,
                      "Time": "2026-12-30T09:13:32.176284413Z"
                    },
                    "Attempt": 1
                  },
                  {
                    "SpecEventType": "Node",
                    "CodeLocation": {
                      "FileName": "/testbed/ginkgo2/twice_test.go",
                      "LineNumber": 15
                    },
                    "TimelineLocation": {
                      "Order": 8,
                      "Time": "2026-12-30T09:13:32.176285545Z"
                    },
                    "Message": "passes late",
                    "NodeType": "It"
                  },
                  {
                    "SpecEventType": "Node (End)",
                    "CodeLocation": {
                      "FileName": "/testbed/ginkgo2/twice_test.go",
                      "LineNumber": 15
                    },
                    "TimelineLocation": {
                      "Order": 10,
                      "Time": "2026-12-30T09:13:32.176291446Z"
                    },
                    "Message": "passes late",
                    "Duration": 5901,
                    "NodeType": "It"
                  }
                ]
              }
            ]
          }
        ]
  - argv:
      - go
      - test
      - -json
      - -vet=off
      - -count=1
      - -p=2
      - example.test/numbers/gocheck
      - -gocheck.v
    env:
      GOPROXY: off
    code: 1
    stdout: |
      {"Time":"2026-12-30T09:13:48.068763903Z","Action":"start","Package":"example.test/numbers/gocheck"}
      {"Time":"2026-12-30T09:13:48.155441135Z","Action":"run","Package":"example.test/numbers/gocheck","Test":"Test"}
      {"Time":"2026-12-30T09:13:48.155504052Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"=== RUN   Test\n"}
      {"Time":"2026-12-30T09:13:48.156206881Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"\n"}
      {"Time":"2026-12-30T09:13:48.15623314Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"----------------------------------------------------------------------\n"}
      {"Time":"2026-12-30T09:13:48.156254299Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"FAIL: twice_test.go:16: Twice.TestFails\n"}
      {"Time":"2026-12-30T09:13:48.156260932Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"\n"}
      {"Time":"2026-12-30T09:13:48.156465736Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"\n"}
      {"Time":"2026-12-30T09:13:48.156483199Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"----------------------------------------------------------------------\n"}
      {"Time":"2026-12-30T09:13:48.156490432Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"SKIP: twice_test.go:17: Twice.TestIsSkipped (later)\n"}
      {"Time":"2026-12-30T09:13:48.180587708Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"PASS: twice_test.go:15: Twice.TestPasses\t0.001s\n"}
      {"Time":"2026-12-30T09:13:48.180629426Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"OOPS: 1 passed, 1 skipped, 1 FAILED\n"}
      {"Time":"2026-12-30T09:13:48.18064233Z","Action":"output","Package":"example.test/numbers/gocheck","Test":"Test","Output":"--- FAIL: Test (0.02s)\n"}
      {"Time":"2026-12-30T09:13:48.180649594Z","Action":"fail","Package":"example.test/numbers/gocheck","Test":"Test","Elapsed":0.02}
      {"Time":"2026-12-30T09:13:48.180675713Z","Action":"output","Package":"example.test/numbers/gocheck","Output":"FAIL\n"}
      {"Time":"2026-12-30T09:13:48.182058085Z","Action":"output","Package":"example.test/numbers/gocheck","Output":"FAIL\texample.test/numbers/gocheck\t0.090s\n"}
      {"Time":"2026-12-30T09:13:48.182082841Z","Action":"fail","Package":"example.test/numbers/gocheck","Elapsed":0.113}
  - argv:
      - go
      - test
      - -vet=off
      - -list=.
      - example.test/numbers/parallel
    env:
      GOPROXY: off
    code: 0
    stdout: |
      TestWaits
      TestPanics
      ok  	example.test/numbers/parallel	0.169s
  - argv:
      - go
      - test
      - -json
      - -vet=off
      - -count=1
      - -p=2
      - -run=^(TestWaits)$
      - example.test/numbers/parallel
    env:
      GOPROXY: off
    code: 0
    stdout: |
      {"Time":"2026-12-30T09:14:18.097145199Z","Action":"start","Package":"example.test/numbers/parallel"}
      {"Time":"2026-12-30T09:14:18.265854521Z","Action":"run","Package":"example.test/numbers/parallel","Test":"TestWaits"}
      {"Time":"2026-12-30T09:14:18.265909825Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestWaits","Output":"=== RUN   TestWaits\n"}
      {"Time":"2026-12-30T09:14:18.34226979Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestWaits","Output":"=== PAUSE TestWaits\n"}
      {"Time":"2026-12-30T09:14:18.342357024Z","Action":"pause","Package":"example.test/numbers/parallel","Test":"TestWaits"}
      {"Time":"2026-12-30T09:14:18.342370529Z","Action":"cont","Package":"example.test/numbers/parallel","Test":"TestWaits"}
      {"Time":"2026-12-30T09:14:18.342377963Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestWaits","Output":"=== CONT  TestWaits\n"}
      {"Time":"2026-12-30T09:14:18.342394203Z","Action":"output","Package":"example.test/numbers/parallel","Test":"TestWaits","Output":"--- PASS: TestWaits (0.00s)\n"}
      {"Time":"2026-12-30T09:14:18.342402309Z","Action":"pass","Package":"example.test/numbers/parallel","Test":"TestWaits","Elapsed":0}
      {"Time":"2026-12-30T09:14:18.342412938Z","Action":"output","Package":"example.test/numbers/parallel","Output":"PASS\n"}
      {"Time":"2026-12-30T09:14:18.389896977Z","Action":"output","Package":"example.test/numbers/parallel","Output":"ok  \texample.test/numbers/parallel\t0.292s\n"}
      {"Time":"2026-12-30T09:14:18.390279254Z","Action":"pass","Package":"example.test/numbers/parallel","Elapsed":0.293}
