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
      example.test/numbers /testbed
      example.test/numbers/broken /testbed/broken
      example.test/numbers/panics /testbed/panics
  - argv:
      - go
      - test
      - -json
      - -vet=off
      - -count=1
      - -p=2
      - example.test/numbers
      - example.test/numbers/broken
      - example.test/numbers/panics
    env:
      GOPROXY: off
    code: 1
    stdout: |
      {"Time":"2026-12-30T06:26:02.910695345Z","Action":"start","Package":"example.test/numbers"}
      {"Time":"2026-12-30T06:26:02.915559606Z","Action":"start","Package":"example.test/numbers/broken"}
      {"Time":"2026-12-30T06:26:02.915851724Z","Action":"output","Package":"example.test/numbers/broken","Output":"FAIL\texample.test/numbers/broken [build failed]\n"}
      {"Time":"2026-12-30T06:26:02.915875048Z","Action":"fail","Package":"example.test/numbers/broken","Elapsed":0}
      {"Time":"2026-12-30T06:26:02.93665868Z","Action":"run","Package":"example.test/numbers","Test":"TestPasses"}
      {"Time":"2026-12-30T06:26:02.936694437Z","Action":"output","Package":"example.test/numbers","Test":"TestPasses","Output":"=== RUN   TestPasses\n"}
      {"Time":"2026-12-30T06:26:02.936731527Z","Action":"output","Package":"example.test/numbers","Test":"TestPasses","Output":"    twice_test.go:5: FAIL example.test/numbers [build failed]\n"}
      {"Time":"2026-12-30T06:26:02.936741455Z","Action":"output","Package":"example.test/numbers","Test":"TestPasses","Output":"--- PASS: TestPasses (0.00s)\n"}
      {"Time":"2026-12-30T06:26:02.936746655Z","Action":"pass","Package":"example.test/numbers","Test":"TestPasses","Elapsed":0}
      {"Time":"2026-12-30T06:26:02.936753428Z","Action":"run","Package":"example.test/numbers","Test":"TestFails"}
      {"Time":"2026-12-30T06:26:02.936758066Z","Action":"output","Package":"example.test/numbers","Test":"TestFails","Output":"=== RUN   TestFails\n"}
      {"Time":"2026-12-30T06:26:02.93676517Z","Action":"output","Package":"example.test/numbers","Test":"TestFails","Output":"    twice_test.go:6: wrong\n"}
      {"Time":"2026-12-30T06:26:02.936770099Z","Action":"output","Package":"example.test/numbers","Test":"TestFails","Output":"--- FAIL: TestFails (0.00s)\n"}
      {"Time":"2026-12-30T06:26:02.936774758Z","Action":"fail","Package":"example.test/numbers","Test":"TestFails","Elapsed":0}
      {"Time":"2026-12-30T06:26:02.936779476Z","Action":"run","Package":"example.test/numbers","Test":"TestIsSkipped"}
      {"Time":"2026-12-30T06:26:02.936784826Z","Action":"output","Package":"example.test/numbers","Test":"TestIsSkipped","Output":"=== RUN   TestIsSkipped\n"}
      {"Time":"2026-12-30T06:26:02.936789776Z","Action":"output","Package":"example.test/numbers","Test":"TestIsSkipped","Output":"    twice_test.go:7: later\n"}
      {"Time":"2026-12-30T06:26:02.936794545Z","Action":"output","Package":"example.test/numbers","Test":"TestIsSkipped","Output":"--- SKIP: TestIsSkipped (0.00s)\n"}
      {"Time":"2026-12-30T06:26:02.936803341Z","Action":"skip","Package":"example.test/numbers","Test":"TestIsSkipped","Elapsed":0}
      {"Time":"2026-12-30T06:26:02.93680825Z","Action":"run","Package":"example.test/numbers","Test":"TestTwice"}
      {"Time":"2026-12-30T06:26:02.936812238Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice","Output":"=== RUN   TestTwice\n"}
      {"Time":"2026-12-30T06:26:02.936817087Z","Action":"run","Package":"example.test/numbers","Test":"TestTwice/of_2"}
      {"Time":"2026-12-30T06:26:02.936820774Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice/of_2","Output":"=== RUN   TestTwice/of_2\n"}
      {"Time":"2026-12-30T06:26:02.936825553Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice/of_2","Output":"--- PASS: TestTwice/of_2 (0.00s)\n"}
      {"Time":"2026-12-30T06:26:02.936829951Z","Action":"pass","Package":"example.test/numbers","Test":"TestTwice/of_2","Elapsed":0}
      {"Time":"2026-12-30T06:26:02.936834359Z","Action":"run","Package":"example.test/numbers","Test":"TestTwice/of_3"}
      {"Time":"2026-12-30T06:26:02.936838638Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice/of_3","Output":"=== RUN   TestTwice/of_3\n"}
      {"Time":"2026-12-30T06:26:02.936844037Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice/of_3","Output":"--- FAIL: TestTwice/of_3 (0.00s)\n"}
      {"Time":"2026-12-30T06:26:02.936848205Z","Action":"fail","Package":"example.test/numbers","Test":"TestTwice/of_3","Elapsed":0}
      {"Time":"2026-12-30T06:26:02.936853225Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice","Output":"--- FAIL: TestTwice (0.00s)\n"}
      {"Time":"2026-12-30T06:26:02.936858114Z","Action":"fail","Package":"example.test/numbers","Test":"TestTwice","Elapsed":0}
      {"Time":"2026-12-30T06:26:02.936862362Z","Action":"output","Package":"example.test/numbers","Output":"FAIL\n"}
      {"Time":"2026-12-30T06:26:02.942987407Z","Action":"output","Package":"example.test/numbers","Output":"FAIL\texample.test/numbers\t0.026s\n"}
      {"Time":"2026-12-30T06:26:02.94371412Z","Action":"fail","Package":"example.test/numbers","Elapsed":0.033}
      {"Time":"2026-12-30T06:26:03.937408067Z","Action":"start","Package":"example.test/numbers/panics"}
      {"Time":"2026-12-30T06:26:03.962567896Z","Action":"run","Package":"example.test/numbers/panics","Test":"TestPanics"}
      {"Time":"2026-12-30T06:26:03.965225889Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"=== RUN   TestPanics\n"}
      {"Time":"2026-12-30T06:26:03.965537444Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"--- FAIL: TestPanics (0.00s)\n"}
      {"Time":"2026-12-30T06:26:03.987505386Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"panic: now [recovered]\n"}
      {"Time":"2026-12-30T06:26:03.987548567Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\tpanic: now\n"}
      {"Time":"2026-12-30T06:26:03.987554729Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\n"}
      {"Time":"2026-12-30T06:26:03.987562033Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"goroutine 18 [running]:\n"}
      {"Time":"2026-12-30T06:26:03.987567483Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"testing.tRunner.func1.2({0x513860, 0x56e8a0})\n"}
      {"Time":"2026-12-30T06:26:03.987584285Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:1631 +0x24a\n"}
      {"Time":"2026-12-30T06:26:03.987589715Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"testing.tRunner.func1()\n"}
      {"Time":"2026-12-30T06:26:03.987595125Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:1634 +0x377\n"}
      {"Time":"2026-12-30T06:26:03.987599884Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"panic({0x513860?, 0x56e8a0?})\n"}
      {"Time":"2026-12-30T06:26:03.987605464Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/runtime/panic.go:770 +0x132\n"}
      {"Time":"2026-12-30T06:26:03.987609833Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"example.test/numbers/panics.TestPanics(0xc0000be4e0?)\n"}
      {"Time":"2026-12-30T06:26:03.987614611Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/testbed/panics/panics_test.go:5 +0x25\n"}
      {"Time":"2026-12-30T06:26:03.98761893Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"testing.tRunner(0xc0000be4e0, 0x5483f0)\n"}
      {"Time":"2026-12-30T06:26:03.987623508Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:1689 +0xfb\n"}
      {"Time":"2026-12-30T06:26:03.987628207Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"created by testing.(*T).Run in goroutine 1\n"}
      {"Time":"2026-12-30T06:26:03.987632695Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:1742 +0x390\n"}
      {"Time":"2026-12-30T06:26:04.000036404Z","Action":"fail","Package":"example.test/numbers/panics","Test":"TestPanics","Elapsed":0}
      {"Time":"2026-12-30T06:26:04.000080457Z","Action":"output","Package":"example.test/numbers/panics","Output":"FAIL\texample.test/numbers/panics\t0.051s\n"}
      {"Time":"2026-12-30T06:26:04.000093321Z","Action":"fail","Package":"example.test/numbers/panics","Elapsed":0.063}
  - argv:
      - go
      - test
      - -vet=off
      - -list=.
      - example.test/numbers/panics
    env:
      GOPROXY: off
    code: 0
    stdout: |
      TestPanics
      TestRunsLater
      ok  	example.test/numbers/panics	0.025s
  - argv:
      - go
      - test
      - -json
      - -vet=off
      - -count=1
      - -p=2
      - -run=^(TestRunsLater)$
      - example.test/numbers/panics
    env:
      GOPROXY: off
    code: 0
    stdout: |
      {"Time":"2026-12-30T06:26:08.367709879Z","Action":"start","Package":"example.test/numbers/panics"}
      {"Time":"2026-12-30T06:26:08.384842084Z","Action":"run","Package":"example.test/numbers/panics","Test":"TestRunsLater"}
      {"Time":"2026-12-30T06:26:08.384896446Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestRunsLater","Output":"=== RUN   TestRunsLater\n"}
      {"Time":"2026-12-30T06:26:08.384943865Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestRunsLater","Output":"--- PASS: TestRunsLater (0.00s)\n"}
      {"Time":"2026-12-30T06:26:08.384954856Z","Action":"pass","Package":"example.test/numbers/panics","Test":"TestRunsLater","Elapsed":0}
      {"Time":"2026-12-30T06:26:08.384966648Z","Action":"output","Package":"example.test/numbers/panics","Output":"PASS\n"}
      {"Time":"2026-12-30T06:26:08.401902996Z","Action":"output","Package":"example.test/numbers/panics","Output":"ok  \texample.test/numbers/panics\t0.027s\n"}
      {"Time":"2026-12-30T06:26:08.401960003Z","Action":"pass","Package":"example.test/numbers/panics","Elapsed":0.034}
