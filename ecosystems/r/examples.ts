import { doubling, each, withUnloaded, type Example } from '../shared/example.ts';

export const EXAMPLES: Record<string, Example> = {
  testthat: withUnloaded(
    doubling({
      language: 'r',
      files: {
        DESCRIPTION:
          'Package: numbers\nVersion: 1.0\nImports:\n    utils,\n    glue (>= 1.0)\nSuggests: testthat, sf\n',
        NAMESPACE: 'export(twice)\nimport(glue)\n',
      },
      source: { path: 'R/twice.R', text: (body) => `twice <- function(n) ${body}\n` },
      tests: {
        path: 'tests/testthat/test-twice.R',
        text: (numbers) => `${each(numbers, (n) => `test_that('of "${n}" ✓', { expect_equal(twice(${n}), ${2 * n}) })`)}
test_that('of words', { skip('later') })
`,
      },
      id: (n) => `of "${n}" ✓`,
    }),
    {
      'R/added.R': 'added <- function() TRUE\n',
      'tests/testthat/test-added.R': "value <- added()\ntest_that('is there', { expect_true(value) })\n",
    },
    'tests/testthat/test-added.R > is there',
  ),
};
