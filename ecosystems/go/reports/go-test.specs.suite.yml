runsIn: { example: go-specs }
version: go version
files:
  ginkgo1/twice_test.go: |
    package specs

    import (
      "fmt"
      "testing"

      . "github.com/onsi/ginkgo"
    )

    func TestSuite(t *testing.T) { RunSpecs(t, "Numbers") }

    var _ = Describe("twice", func() {
      Context("of 2", func() {
        It("passes", func() { fmt.Print("no line break") })
        PIt("is pending", func() {})
        It("fails", func() { Fail("wrong") })
      })
      It("is skipped", func() { Skip("later") })
      Context("unprepared", func() {
        BeforeEach(func() { Fail("early") })
        It("fails", func() {})
      })
      It("passes last", func() { By("a step") })
    })
    var _ = It("stands alone", func() {})
  ginkgo2/twice_test.go: |
    package specs

    import (
      "testing"

      . "github.com/onsi/ginkgo/v2"
    )

    func TestSuite(t *testing.T) { RunSpecs(t, "Numbers") }

    var tries = 0
    var _ = Describe("twice", func() {
      It("passes", func() {})
      PIt("is pending", func() {})
      It("passes late", FlakeAttempts(2), func() { if tries++; tries == 1 { Fail("wrong") } })
    })
  gocheck/twice_test.go: |
    package specs

    import (
      "testing"

      . "gopkg.in/check.v1"
    )

    func Test(t *testing.T) { TestingT(t) }

    type Twice struct{}

    var _ = Suite(&Twice{})

    func (s *Twice) TestPasses(c *C)    {}
    func (s *Twice) TestFails(c *C)     { c.Fail() }
    func (s *Twice) TestIsSkipped(c *C) { c.Skip("later") }
  parallel/parallel_test.go: |
    package parallel

    import "testing"

    func TestWaits(t *testing.T)  { t.Parallel() }
    func TestPanics(t *testing.T) { panic("now") }
expected:
  ginkgo1: clean
  ginkgo1 > TestSuite: fail
  ginkgo1 > TestSuite > twice of 2 > passes: pass
  ginkgo1 > TestSuite > twice of 2 > fails: fail
  ginkgo1 > TestSuite > twice > is skipped: skip
  ginkgo1 > TestSuite > twice unprepared > fails: fail
  ginkgo1 > TestSuite > twice > passes last: pass
  ginkgo1 > TestSuite > stands alone: pass
  ginkgo2: clean
  ginkgo2 > TestSuite: pass
  ginkgo2 > TestSuite > twice > passes: pass
  ginkgo2 > TestSuite > twice > is pending: skip
  ginkgo2 > TestSuite > twice > passes late: fail
  gocheck: clean
  gocheck > Test: fail
  gocheck > Test > Twice > TestPasses: pass
  gocheck > Test > Twice > TestFails: fail
  gocheck > Test > Twice > TestIsSkipped: skip
  parallel: clean
  parallel > TestWaits: pass
  parallel > TestPanics: fail
