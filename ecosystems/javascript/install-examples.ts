// Projects whose packages do not simply install.
import { doubling, each, type Example } from '../shared/example.ts';

const json = (fields: object) => JSON.stringify({ version: '1.0.0', ...fields });
const NODE_TEST = { test: 'node --test' };

interface Parts extends Pick<Example, 'files' | 'repairs' | 'hasStandIns'> {
  /** The packages that the source loads. */
  loads: string[];
  source?: string;
  tests?: string;
  /** How the tests find the source. */
  from?: string;
  /** On Node 8, the tests are Mocha's. */
  node?: 8 | 22;
}

function example({
  loads,
  source = 'index.js',
  tests = 'test/twice.js',
  from = '..',
  node = 22,
  files,
  ...rest
}: Parts) {
  const loading = loads.map((name) => `require('${name}');\n`).join('');
  const head = `${node === 22 ? "const { it } = require('node:test');\n" : ''}const twice = require('${from}');\n`;
  const testOf = (n: number) => `it('of ${n}', () => require('assert').equal(twice(${n}), ${2 * n}));`;
  return doubling({
    language: 'javascript',
    files: { '.nvmrc': `${node}\n`, '.gitignore': 'node_modules\ndist\n', ...files },
    source: { path: source, text: (body) => `${loading}module.exports = (n) => ${body};\n` },
    tests: { path: tests, text: (numbers) => `${head}${each(numbers, testOf)}\n` },
    id: (n) => `of ${n}`,
    ...rest,
  });
}

const NEVER_RELEASED = { ms: '2.1.99', isarray: '2.0.99' };
const lacking = { name: 'numbers', dependencies: NEVER_RELEASED, devDependencies: { inherits: 'next' } };

export const EXAMPLES: Record<string, Example> = {
  'npm-substitutes': example({
    loads: ['ms', 'isarray', 'inherits'],
    hasStandIns: true,
    files: {
      'package.json': json({ ...lacking, scripts: NODE_TEST }),
      'package-lock.json': json({
        lockfileVersion: 3,
        packages: {
          '': lacking,
          'node_modules/inherits': { version: '2.0.3', dev: true },
          'node_modules/isarray': { version: NEVER_RELEASED.isarray, integrity: 'sha512-AAAA' },
          'node_modules/ms': { version: NEVER_RELEASED.ms, integrity: 'sha512-AAAA' },
        },
      }),
    },
  }),
  'native-add-on': example({
    node: 8,
    loads: ['buffertools'],
    files: {
      'package.json': json({ name: 'numbers', scripts: { test: 'mocha' }, dependencies: { buffertools: '2.1.6' } }),
      '.travis.yml': 'language: node_js\nbefore_script: npm install -g mocha@3\nscript: npm test\n',
    },
    repairs: ['repair compile buffertools, after install-script'],
  }),
  'peer-and-prepare': example({
    loads: ['ms'],
    source: 'src/index.js',
    files: {
      'package.json': json({
        name: 'numbers',
        main: 'dist',
        scripts: { ...NODE_TEST, prepare: 'husky install && mkdir -p dist && cp src/index.js dist' },
        peerDependencies: { ms: '^2' },
      }),
      'yarn.lock': '# yarn lockfile v1\n',
    },
    repairs: ['repair build-first, after needs-build', 'repair add ms, after missing-dependency'],
  }),
  lerna: example({
    loads: ['ms'],
    source: 'packages/core/index.js',
    tests: 'packages/cli/test/twice.js',
    from: 'numbers-core',
    files: {
      'lerna.json': json({ packages: ['packages/*'] }),
      'package.json': json({ name: 'root' }),
      'packages/core/package.json': json({ name: 'numbers-core', dependencies: { ms: '^2.1.99' } }),
      'packages/cli/package.json': json({
        name: 'numbers-cli',
        scripts: NODE_TEST,
        dependencies: { 'numbers-core': '^1.0.0' },
      }),
    },
  }),
  // The website could be neither installed nor built.
  'pnpm-members': example({
    loads: ['ms'],
    source: 'packages/core/index.js',
    tests: 'packages/cli/test/twice.js',
    from: 'numbers-core',
    files: {
      'pnpm-workspace.yaml': 'packages: [packages/*, website]\n',
      'package.json': json({ name: 'root', packageManager: 'pnpm@9.15.0', scripts: { build: 'pnpm -r build' } }),
      'packages/core/package.json': json({
        name: 'numbers-core',
        exports: './dist/index.js',
        scripts: { build: 'mkdir -p dist && cp index.js dist' },
        dependencies: { ms: '^2' },
      }),
      'packages/cli/package.json': json({
        name: 'numbers-cli',
        scripts: NODE_TEST,
        dependencies: { 'numbers-core': 'workspace:*' },
      }),
      'website/package.json': json({ name: 'website', scripts: { build: 'false' } }),
    },
    repairs: ['repair build-first, after needs-build'],
  }),
  // Until a package is built, the root's Jest does not start, though the touched package's own does.
  'jest-unbuilt-setup': {
    language: 'javascript',
    files: {
      'package.json': json({
        name: 'root',
        workspaces: ['packages/*'],
        scripts: { test: 'jest', build: 'cp packages/setup/source.js packages/setup/built.js' },
        jest: { setupFiles: ['numbers-setup'] },
        devDependencies: { jest: '^29', 'numbers-setup': '*' },
      }),
      'packages/setup/package.json': json({ name: 'numbers-setup', main: 'built.js' }),
      'packages/setup/source.js': 'global.isSetUp = true;\n',
      'packages/setup/setup.test.js': "it('is set up', () => expect(isSetUp).toBe(true));\n",
      'packages/core/package.json': json({ name: 'numbers-core', scripts: { test: 'jest' }, jest: {} }),
      'packages/core/index.js': 'module.exports = (n) => n + 2;\n',
    },
    change: {
      'packages/core/index.js': 'module.exports = (n) => n * 2;\n',
      'packages/core/twice.test.js': "it('doubles', () => expect(require('.')(3)).toBe(6));\n",
    },
    failToPass: ['packages/core/twice.test.js > doubles'],
    passToPass: ['packages/setup/setup.test.js > is set up'],
    repairs: ['repair build-first, after missing-dependency'],
  },
  'bun-lockfile': example({
    loads: ['ms'],
    source: 'core/index.js',
    from: 'numbers-core',
    files: {
      'bun.lock': '{\n  "packages": {\n    "ms": ["ms@2.1.2", "", {}, ""],\n  }\n}\n',
      'package.json': json({
        name: 'root',
        scripts: NODE_TEST,
        workspaces: { packages: ['core'], catalog: { ms: '^2' } },
        devDependencies: { 'numbers-core': 'workspace:*' },
      }),
      'core/package.json': json({ name: 'numbers-core', dependencies: { ms: 'catalog:' } }),
    },
  }),
};
