// A small library whose history has one pull request for each way through the funnel.
import { RepositoryWriter, type Files } from './repository-writer.ts';

export const EXAMPLE_NAME = 'example/widgets';

const manifest = (extra: object = {}) =>
  `${JSON.stringify({ name: 'widgets', version: '1.0.0', scripts: { test: 'node --test' }, ...extra }, null, 2)}\n`;

function testFile(module: string, body: string): string {
  const imports = ["const assert = require('node:assert');", "const { test } = require('node:test');"];
  return [...imports, `const ${module} = require('../src/${module}');`, '', body, ''].join('\n');
}

const equals = (title: string, actual: string, expected: string) =>
  `test('${title}', () => assert.strictEqual(${actual}, ${expected}));`;

const SLUG_TEST = equals('joins words with dashes', "slug('Hello World')", "'hello-world'");
const PRICE_TEST = equals('shows cents', 'price(1.5)', "'$1.50'");
const CLAMP_TEST = equals('keeps a value in range', 'clamp(5, 0, 9)', '5');

const HISTORY: [message: string, files: Files][] = [
  [
    'Start the library',
    {
      'package.json': manifest(),
      '.github/workflows/test.yml': `on: push
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm test
`,
      'src/slug.js': "module.exports = (text) => text.toLowerCase().replace(/ /g, '-');\n",
      'src/price.js': "module.exports = (amount) => '$' + amount.toFixed(2);\n",
      'src/clamp.js': 'module.exports = (n, low, high) => (n < low ? low : n > high ? high : n);\n',
      'src/raffle.js': 'module.exports = () => undefined;\n',
      'test/slug.test.js': testFile('slug', SLUG_TEST),
      'test/price.test.js': testFile('price', PRICE_TEST),
      'test/clamp.test.js': testFile('clamp', CLAMP_TEST),
    },
  ],
  [
    "Leave punctuation out of slugs (#2)\n\nslug('Hello, World!') gives 'hello,-world!', which breaks URLs.\n\nFixes #1",
    {
      'src/slug.js': "module.exports = (text) => text.toLowerCase().match(/\\w+/g).join('-');\n",
      'test/slug.test.js': testFile(
        'slug',
        `${SLUG_TEST}\n${equals('drops punctuation', "slug('Hello, World!')", "'hello-world'")}`,
      ),
    },
  ],
  [
    'Group the thousands in prices (#4)\n\nFixes #3',
    {
      'src/price.js': "module.exports = (amount) => '$' + amount.toLocaleString('en-US');\n",
      'test/price.test.js': testFile(
        'price',
        `${PRICE_TEST}\n${equals('groups thousands', 'price(1234.56)', "'$1,234.56'")}`,
      ),
    },
  ],
  [
    'Simplify clamp (#6)\n\nFixes #5',
    {
      'src/clamp.js': 'module.exports = (n, low, high) => Math.min(Math.max(n, low), high);\n',
      'test/clamp.test.js': testFile('clamp', `${CLAMP_TEST}\n${equals('stops at the top', 'clamp(12, 0, 9)', '9')}`),
    },
  ],
  [
    'Add a capitalise helper (#7)',
    {
      'src/capitalise.js': 'module.exports = (text) => text[0].toUpperCase() + text.slice(1);\n',
      'test/capitalise.test.js': testFile('capitalise', equals('raises the first letter', "capitalise('ab')", "'Ab'")),
    },
  ],
  [
    // One of these tests passes in each run. The same one passes three runs in a row only once in 250,000 demos.
    'Draw a winner in the raffle (#9)\n\nFixes #8',
    {
      'src/raffle.js': 'module.exports = (tickets) => Math.floor(Math.random() * tickets);\n',
      'test/raffle.test.js': testFile(
        'raffle',
        'const winner = raffle(500);\nfor (let ticket = 0; ticket < 500; ticket++) {\n' +
          '  test(`ticket ${ticket} can win`, () => assert.strictEqual(winner, ticket));\n}',
      ),
    },
  ],
  [
    'Depend on a package in a way that npm does not know',
    { 'package.json': manifest({ devDependencies: { helpers: 'internal:helpers' } }), 'test/raffle.test.js': null },
  ],
  [
    'Give an empty slug for empty text (#11)\n\nFixes #10',
    {
      'src/slug.js': "module.exports = (text) => (text.toLowerCase().match(/\\w+/g) ?? []).join('-');\n",
      'test/empty.test.js': testFile('slug', equals('accepts empty text', "slug('')", "''")),
    },
  ],
];

export async function writeExample(folder: string): Promise<void> {
  const writer = await RepositoryWriter.create(folder, '2025-01-06T12:00:00Z');
  for (const [message, files] of HISTORY) await writer.commit(message, files);
}
