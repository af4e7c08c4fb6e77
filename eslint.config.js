import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** A folder imports only from those before it. */
const FOLDERS = [
  'core',
  'grader',
  'ecosystems',
  'datasets',
  'prisma',
  'infra',
  'clients',
  'activities',
  'workflows',
  'workers',
  'operations',
  'library',
  'web',
  'cli',
  'test',
];

function onlyNodeModules(allowed, message) {
  const others = builtinModules.filter((name) => !allowed.includes(name));
  return { regex: `^(node:)?(${others.join('|')})$`, message };
}

const NOT_IN_WORKFLOWS = "Temporal's workflow sandbox does not have it.";
const DOCKERODE = {
  regex: '^dockerode$',
  message: 'Only clients/docker/ and infra/ speak to Docker. Use the Sandbox.',
};

const ALSO_BARRED = {
  core: [
    onlyNodeModules(['assert', 'buffer', 'crypto', 'path', 'path/posix', 'url', 'util', 'zlib'], 'core/ does no I/O.'),
    { regex: '^(execa|pg|simple-git|@octokit/rest|@prisma/.*)$', message: 'core/ does no I/O.' },
  ],
  workflows: [
    onlyNodeModules(['assert', 'url', 'util'], NOT_IN_WORKFLOWS),
    { regex: '^@temporalio/(activity|client|worker)$', message: NOT_IN_WORKFLOWS },
    {
      regex: String.raw`^\.\./(?!core/domain/(stages|vocabulary|scheduling/queues)\.ts$)`,
      allowTypeImports: true,
      message: 'Workflows take only types, and the files of core/ that load nothing else.',
    },
  ],
  library: [{ regex: String.raw`^(@temporalio/|\.\./work(ers|flows)/)`, message: 'The library loads no Temporal.' }],
};

/** `registry` is a file of ecosystems/ that these files may import although they come before it. */
function importRule(folder, { files = `${folder}/**/*.{ts,tsx}`, registry = 'files', usesDocker = false } = {}) {
  const later = FOLDERS.slice(FOLDERS.indexOf(folder) + 1).join('|');
  const order = {
    regex: String.raw`^(\.\./)+(?!ecosystems/${registry}\.ts$)(${later})/`,
    message: `Imports run one way, and that folder comes after ${folder}/. See FOLDERS in eslint.config.js.`,
  };
  const patterns = [order, ...(usesDocker ? [] : [DOCKERODE]), ...(ALSO_BARRED[folder] ?? [])];
  return { files: [files], rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', 'prisma/generated', 'test/**/fixtures']),
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: {
        project: ['tsconfig.json', 'test/tsconfig.json', 'web/browser/tsconfig.json'],
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // `import { type A }` still loads the module, which would pull activities into the workflow bundle.
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowNullish: false }],
    },
  },
  {
    files: ['test/**/*.ts'],
    rules: {
      // Vitest's asymmetric matchers are typed `any`, and in a test a wrong `!` fails just as it should.
      '@typescript-eslint/no-unsafe-assignment': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['test/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'VariableDeclarator[id.type=ArrayPattern] > ArrayExpression.init:not(:has(SpreadElement))',
          message: 'Write one declaration a line.',
        },
        {
          selector: 'BinaryExpression > Literal[value=/^(evolution|span)$/]',
          message: 'Ask the TaskKind, or KIND_FACTS, and not which kind it is.',
        },
      ],
    },
  },
  FOLDERS.slice(0, -1).map((folder) => importRule(folder, { usesDocker: folder === 'infra' })),
  importRule('clients', { files: 'clients/docker/**/*.ts', usesDocker: true }),
  importRule('grader', { files: 'grader/main.ts', registry: 'runners' }),
);
