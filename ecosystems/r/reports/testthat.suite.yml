runsIn: { example: testthat }
version: Rscript -e 'cat("testthat", format(packageVersion("testthat")))'
files:
  tests/testthat/test-twice.R: |
    test_that("passes", { expect_equal(2 + 2, 4) })
    test_that("fails", { expect_equal(2 + 2, 5) })
    test_that("is skipped", { skip("later") })
    describe("twice", {
      for (n in 2:3) it(paste("of", n), { expect_equal(n + 2, n * 2) })
    })
  tests/testthat/test-broken.R: |
    not_there()
expected:
  tests/testthat/test-broken.R: failed
  tests/testthat/test-twice.R: clean
  tests/testthat/test-twice.R > passes: pass
  tests/testthat/test-twice.R > fails: fail
  tests/testthat/test-twice.R > is skipped: skip
  'tests/testthat/test-twice.R > twice: of 2': pass
  'tests/testthat/test-twice.R > twice: of 3': fail
