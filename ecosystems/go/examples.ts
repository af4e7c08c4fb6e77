import { workflow, type Example } from '../shared/example.ts';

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

export const EXAMPLES: Record<string, Example> = {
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
