runsIn: { example: go-modules }
version: go version
files:
  twice_test.go: |
    package numbers

    import "testing"

    func TestPasses(t *testing.T)    { t.Log("FAIL example.test/numbers [build failed]") }
    func TestFails(t *testing.T)     { t.Error("wrong") }
    func TestIsSkipped(t *testing.T) { t.Skip("later") }
    func TestTwice(t *testing.T) {
      t.Run("of 2", func(t *testing.T) {})
      t.Run("of 3", func(t *testing.T) { t.Fail() })
    }
  broken/broken_test.go: |
    package broken

    var _ = notThere
  panics/panics_test.go: |
    package panics

    import "testing"

    func TestPanics(t *testing.T)    { panic("now") }
    func TestRunsLater(t *testing.T) {}
expected:
  .: clean
  . > TestPasses: pass
  . > TestFails: fail
  . > TestIsSkipped: skip
  . > TestTwice: fail
  . > TestTwice > of_2: pass
  . > TestTwice > of_3: fail
  broken: unloaded
  panics: clean
  panics > TestPanics: fail
  panics > TestRunsLater: pass
