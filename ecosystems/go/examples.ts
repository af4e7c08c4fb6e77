import { each, workflow, type Example } from '../shared/example.ts';

const moduleOf = (name: string, rest = '') => `module example.test/${name}\n\ngo 1.21\n${rest}`;
const source = (body: string, head = '') => `package numbers\n${head}\nfunc Twice(n int) int { return ${body} }\n`;
const testOf = (more = '') => `package numbers

import "testing"
${more}
func TestTwo(t *testing.T) {
	if Twice(2) != 4 {
		t.Fail()
	}
}
`;
// It panics, and so would take the test after it along.
const NEW_TEST = `
func TestDoubles(t *testing.T) {
	t.Run("three", func(t *testing.T) { _ = make([]int, Twice(3))[5] })
}
`;

function example(folder: string, files: Example['files'], sourceOf = (body: string) => source(body)): Example {
  const at = (name: string) => (folder === '.' ? name : `${folder}/${name}`);
  return {
    language: 'go',
    files: { ...files, [at('twice.go')]: sourceOf('n + 2'), [at('twice_test.go')]: testOf() },
    change: { [at('twice.go')]: sourceOf('n * 2'), [at('twice_test.go')]: testOf(NEW_TEST) },
    failToPass: [`${folder} > TestDoubles`, `${folder} > TestDoubles > three`],
    passToPass: [`${folder} > TestTwo`],
  };
}

const importing = (path: string) => (body: string) => source(body, `\nimport _ "${path}"\n`);

const ginkgoSuite =
  (module: string) =>
  (...numbers: number[]) => `package specs

import (
	"testing"

	"example.test/numbers"
	. "${module}"
)

func TestSuite(t *testing.T) { RunSpecs(t, "Numbers") }

var _ = Describe("twice", func() {
${each(numbers, (n) => `\tIt("of ${n}", func() { if numbers.Twice(${n}) != ${2 * n} { Fail("wrong") } })`)}
})
`;
const gocheckSuite = (...numbers: number[]) => `package specs

import (
	"testing"

	"example.test/numbers"
	. "gopkg.in/check.v1"
)

func Test(t *testing.T) { TestingT(t) }

type Twice struct{}

var _ = Suite(&Twice{})

${each(numbers, (n) => `func (s *Twice) TestOf${n}(c *C) { c.Assert(numbers.Twice(${n}), Equals, ${2 * n}) }`)}
`;
const suites = (...numbers: number[]) => ({
  'ginkgo1/twice_test.go': ginkgoSuite('github.com/onsi/ginkgo')(...numbers),
  'ginkgo2/twice_test.go': ginkgoSuite('github.com/onsi/ginkgo/v2')(...numbers),
  'gocheck/twice_test.go': gocheckSuite(...numbers),
});
const specIds = (n: number) => [
  `ginkgo1 > TestSuite > twice > of ${n}`,
  `ginkgo2 > TestSuite > twice > of ${n}`,
  `gocheck > Test > Twice > TestOf${n}`,
];
const FRAMEWORKS = [
  'github.com/onsi/ginkgo v1.16.5',
  'github.com/onsi/ginkgo/v2 v2.13.0',
  'gopkg.in/check.v1 v1.0.0-20201130134442-10cb98267c6c',
];

const tagged = example(
  '.',
  {
    'go.mod':
      'module example.test/numbers\n\ngo 1.16\n\nrequire (\n\tgithub.com/pkg/errors v0.8.7\n\tgolang.org/x/text v0.3.99\n)\n',
  },
  importing('github.com/pkg/errors'),
);

export const EXAMPLES: Record<string, Example> = {
  // The repository had another name. One package is vendored, one is locked, and one is neither.
  'go-gopath': example(
    'numbers',
    {
      '.travis.yml': 'go: [1.9]\n',
      'Gopkg.lock': '[[projects]]\nname = "github.com/pkg/errors"\nversion = "v0.8.0"\n',
      'vendor/example.test/digits/digits.go': 'package digits\n',
      'numbers/doc.go': 'package numbers // import "example.test/older/numbers"\n',
      'words/words.go':
        'package words\n\nimport (\n\t_ "example.test/digits"\n\t_ "github.com/pkg/errors"\n\t_ "github.com/kr/pretty"\n)\n',
    },
    importing('example.test/older/words'),
  ),
  // Neither version was ever released, and the new test is behind a tag.
  'go-stand-ins': {
    ...tagged,
    change: { ...tagged.change, 'twice_test.go': `//go:build unit\n\n${testOf(NEW_TEST)}` },
    hasStandIns: true,
    repairs: ['repair stand-ins, after package-not-found'],
  },
  // It has no go.sum.
  'go-specs': {
    language: 'go',
    files: {
      'go.mod': moduleOf('numbers', FRAMEWORKS.map((line) => `require ${line}\n`).join('')),
      'twice.go': source('n + 2'),
      ...suites(2),
    },
    change: { 'twice.go': source('n * 2'), ...suites(3, 2) },
    failToPass: ['ginkgo1 > TestSuite', 'ginkgo2 > TestSuite', 'gocheck > Test', ...specIds(3)].sort(),
    passToPass: specIds(2),
    hasStandIns: true,
    repairs: ['repair stand-ins, after lockfile-out-of-sync'],
  },
  'go-generated': {
    ...example('.', {
      'go.mod': moduleOf('numbers'),
      '.gitignore': '*_string.go\nweb\n',
      'kind.go':
        'package numbers\n\n//go:generate stringer -type=Kind\ntype Kind int\n\nconst Even Kind = 0\n\nvar _ = Even.String()\n',
      'page.go': 'package numbers\n\nimport "embed"\n\n//go:embed web/dist\nvar page embed.FS\n',
    }),
    repairs: ['repair embed web/dist, after needs-build', 'repair generate, after compile-error'],
  },
  'go-modules': {
    ...example(
      '.',
      {
        'go.mod': moduleOf('numbers', '\nrequire github.com/pkg/errors v0.9.1\n'),
        'go.sum': `github.com/pkg/errors v0.9.1 h1:FEBLx1zS214owpjy7qsBeixbURkuhQAwrK5UwLGTwt4=
github.com/pkg/errors v0.9.1/go.mod h1:bwawxfHBFNV+L2hUp1rHADufV3IMtnDRdf1r5NINEl0=
`,
      },
      importing('github.com/pkg/errors'),
    ),
    isBuiltByDefault: true,
  },
  'go-workspace': example(
    'numbers',
    {
      'go.work': 'go 1.21\n\nuse (\n\t./numbers\n\t./words\n)\n',
      'numbers/go.mod': moduleOf('numbers'),
      'words/go.mod': moduleOf('words'),
      'words/words.go': 'package words\n',
    },
    importing('example.test/words'),
  ),
  'go-vendor': example(
    '.',
    {
      'go.mod': moduleOf('numbers', '\nrequire example.test/words v1.0.0\n'),
      'vendor/modules.txt': '# example.test/words v1.0.0\n## explicit\nexample.test/words\n',
      'vendor/example.test/words/words.go': 'package words\n',
    },
    importing('example.test/words'),
  ),
  // Go 1.13 reports a panic in another way.
  'go-old': example('.', { 'go.mod': 'module example.test/numbers\n', '.travis.yml': 'go: [1.13.x]\n' }),
  'go-cgo': example(
    '.',
    {
      'go.mod': moduleOf('numbers'),
      ...workflow('    steps:\n      - run: sudo apt-get install -y libyaml-dev\n      - run: go test -race ./...\n'),
    },
    (body) =>
      source(
        'int(C.twice(C.int(n)))',
        `\n// #include <yaml.h>\n// static int twice(int n) { return ${body}; }\nimport "C"\n`,
      ),
  ),
};
