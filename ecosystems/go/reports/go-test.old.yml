version: go version go1.13.15 linux/amd64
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
    code: 2
    stdout: |
      {"Time":"2026-12-30T06:26:38.640229246Z","Action":"run","Package":"example.test/numbers","Test":"TestPasses"}
      {"Time":"2026-12-30T06:26:38.679318704Z","Action":"output","Package":"example.test/numbers","Test":"TestPasses","Output":"=== RUN   TestPasses\n"}
      {"Time":"2026-12-30T06:26:38.679351535Z","Action":"output","Package":"example.test/numbers","Test":"TestPasses","Output":"--- PASS: TestPasses (0.00s)\n"}
      {"Time":"2026-12-30T06:26:38.679357767Z","Action":"output","Package":"example.test/numbers","Test":"TestPasses","Output":"    twice_test.go:5: FAIL example.test/numbers [build failed]\n"}
      {"Time":"2026-12-30T06:26:38.67936445Z","Action":"pass","Package":"example.test/numbers","Test":"TestPasses","Elapsed":0}
      {"Time":"2026-12-30T06:26:38.679372024Z","Action":"run","Package":"example.test/numbers","Test":"TestFails"}
      {"Time":"2026-12-30T06:26:38.679378406Z","Action":"output","Package":"example.test/numbers","Test":"TestFails","Output":"=== RUN   TestFails\n"}
      {"Time":"2026-12-30T06:26:38.679385459Z","Action":"output","Package":"example.test/numbers","Test":"TestFails","Output":"--- FAIL: TestFails (0.00s)\n"}
      {"Time":"2026-12-30T06:26:38.679390438Z","Action":"output","Package":"example.test/numbers","Test":"TestFails","Output":"    twice_test.go:6: wrong\n"}
      {"Time":"2026-12-30T06:26:38.679395367Z","Action":"fail","Package":"example.test/numbers","Test":"TestFails","Elapsed":0}
      {"Time":"2026-12-30T06:26:38.679399816Z","Action":"run","Package":"example.test/numbers","Test":"TestIsSkipped"}
      {"Time":"2026-12-30T06:26:38.679405437Z","Action":"output","Package":"example.test/numbers","Test":"TestIsSkipped","Output":"=== RUN   TestIsSkipped\n"}
      {"Time":"2026-12-30T06:26:38.679411668Z","Action":"output","Package":"example.test/numbers","Test":"TestIsSkipped","Output":"--- SKIP: TestIsSkipped (0.00s)\n"}
      {"Time":"2026-12-30T06:26:38.679416998Z","Action":"output","Package":"example.test/numbers","Test":"TestIsSkipped","Output":"    twice_test.go:7: later\n"}
      {"Time":"2026-12-30T06:26:38.679446303Z","Action":"skip","Package":"example.test/numbers","Test":"TestIsSkipped","Elapsed":0}
      {"Time":"2026-12-30T06:26:38.679451633Z","Action":"run","Package":"example.test/numbers","Test":"TestTwice"}
      {"Time":"2026-12-30T06:26:38.679456502Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice","Output":"=== RUN   TestTwice\n"}
      {"Time":"2026-12-30T06:26:38.679461622Z","Action":"run","Package":"example.test/numbers","Test":"TestTwice/of_2"}
      {"Time":"2026-12-30T06:26:38.679466601Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice/of_2","Output":"=== RUN   TestTwice/of_2\n"}
      {"Time":"2026-12-30T06:26:38.6794712Z","Action":"run","Package":"example.test/numbers","Test":"TestTwice/of_3"}
      {"Time":"2026-12-30T06:26:38.679475818Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice/of_3","Output":"=== RUN   TestTwice/of_3\n"}
      {"Time":"2026-12-30T06:26:38.679481619Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice","Output":"--- FAIL: TestTwice (0.00s)\n"}
      {"Time":"2026-12-30T06:26:38.679488422Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice/of_2","Output":"    --- PASS: TestTwice/of_2 (0.00s)\n"}
      {"Time":"2026-12-30T06:26:38.679494524Z","Action":"pass","Package":"example.test/numbers","Test":"TestTwice/of_2","Elapsed":0}
      {"Time":"2026-12-30T06:26:38.679499222Z","Action":"output","Package":"example.test/numbers","Test":"TestTwice/of_3","Output":"    --- FAIL: TestTwice/of_3 (0.00s)\n"}
      {"Time":"2026-12-30T06:26:38.679504422Z","Action":"fail","Package":"example.test/numbers","Test":"TestTwice/of_3","Elapsed":0}
      {"Time":"2026-12-30T06:26:38.67950858Z","Action":"fail","Package":"example.test/numbers","Test":"TestTwice","Elapsed":0}
      {"Time":"2026-12-30T06:26:38.679513168Z","Action":"output","Package":"example.test/numbers","Output":"FAIL\n"}
      {"Time":"2026-12-30T06:26:38.679560217Z","Action":"output","Package":"example.test/numbers","Output":"FAIL\texample.test/numbers\t0.096s\n"}
      {"Time":"2026-12-30T06:26:38.679566428Z","Action":"fail","Package":"example.test/numbers","Elapsed":0.097}
      FAIL	example.test/numbers/broken [build failed]
      {"Time":"2026-12-30T06:26:38.900057418Z","Action":"run","Package":"example.test/numbers/panics","Test":"TestPanics"}
      {"Time":"2026-12-30T06:26:38.900100379Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"=== RUN   TestPanics\n"}
      {"Time":"2026-12-30T06:26:38.900173045Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"--- FAIL: TestPanics (0.00s)\n"}
      {"Time":"2026-12-30T06:26:38.904501542Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"panic: now [recovered]\n"}
      {"Time":"2026-12-30T06:26:38.904576682Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\tpanic: now\n"}
      {"Time":"2026-12-30T06:26:38.904594816Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\n"}
      {"Time":"2026-12-30T06:26:38.904652414Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"goroutine 7 [running]:\n"}
      {"Time":"2026-12-30T06:26:38.904704582Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"testing.tRunner.func1(0xc000088100)\n"}
      {"Time":"2026-12-30T06:26:38.904783791Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:874 +0x3a3\n"}
      {"Time":"2026-12-30T06:26:38.906009509Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"panic(0x50f620, 0x568e70)\n"}
      {"Time":"2026-12-30T06:26:38.906104998Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/runtime/panic.go:679 +0x1b2\n"}
      {"Time":"2026-12-30T06:26:38.906157346Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"example.test/numbers/panics.TestPanics(0xc000088100)\n"}
      {"Time":"2026-12-30T06:26:38.906257845Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/testbed/panics/panics_test.go:5 +0x39\n"}
      {"Time":"2026-12-30T06:26:38.906328107Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"testing.tRunner(0xc000088100, 0x54e1d0)\n"}
      {"Time":"2026-12-30T06:26:38.906407445Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:909 +0xc9\n"}
      {"Time":"2026-12-30T06:26:38.906446629Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"created by testing.(*T).Run\n"}
      {"Time":"2026-12-30T06:26:38.9078339Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"\t/opt/toolchain/go/src/testing/testing.go:960 +0x350\n"}
      {"Time":"2026-12-30T06:26:38.91507598Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestPanics","Output":"FAIL\texample.test/numbers/panics\t0.046s\n"}
      {"Time":"2026-12-30T06:26:38.915133478Z","Action":"fail","Package":"example.test/numbers/panics","Test":"TestPanics","Elapsed":0.046}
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
      ok  	example.test/numbers/panics	0.017s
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
      {"Time":"2026-12-30T06:26:47.224471545Z","Action":"run","Package":"example.test/numbers/panics","Test":"TestRunsLater"}
      {"Time":"2026-12-30T06:26:47.224690025Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestRunsLater","Output":"=== RUN   TestRunsLater\n"}
      {"Time":"2026-12-30T06:26:47.224707999Z","Action":"output","Package":"example.test/numbers/panics","Test":"TestRunsLater","Output":"--- PASS: TestRunsLater (0.00s)\n"}
      {"Time":"2026-12-30T06:26:47.224715252Z","Action":"pass","Package":"example.test/numbers/panics","Test":"TestRunsLater","Elapsed":0}
      {"Time":"2026-12-30T06:26:47.224722265Z","Action":"output","Package":"example.test/numbers/panics","Output":"PASS\n"}
      {"Time":"2026-12-30T06:26:47.225960858Z","Action":"output","Package":"example.test/numbers/panics","Output":"ok  \texample.test/numbers/panics\t0.031s\n"}
      {"Time":"2026-12-30T06:26:47.225980635Z","Action":"pass","Package":"example.test/numbers/panics","Elapsed":0.031}
