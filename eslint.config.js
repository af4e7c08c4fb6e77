import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Imports run one way: each folder, and the others that it may import. */
const MAY_IMPORT = {
  core: [],
  grader: ['core'],
  infra: ['core'],
  prisma: ['core'],
  activities: ['core', 'prisma', 'infra'],
  workflows: ['core'],
  workers: ['core', 'prisma', 'infra', 'activities', 'workflows'],
  library: ['core', 'prisma', 'infra', 'activities'],
  web: ['core', 'prisma', 'infra', 'workers'],
  cli: ['core', 'prisma', 'infra', 'activities', 'workflows', 'workers', 'web'],
};

function onlyNodeModules(allowed, message) {
  const others = builtinModules.filter((name) => !allowed.includes(name));
  return { regex: `^(node:)?(${others.join('|')})$`, message };
}

const ALSO_BARRED = {
  core: [
    onlyNodeModules(['assert', 'buffer', 'crypto', 'path', 'path/posix', 'url', 'util', 'zlib'], 'core/ does no I/O.'),
    { regex: '^(dockerode|execa|pg|simple-git|@octokit/rest|@prisma/.*)$', message: 'core/ does no I/O.' },
  ],
  workflows: [
    onlyNodeModules(['assert', 'url', 'util'], "Temporal's sandbox does not have it."),
    { regex: '^@temporalio/(activity|client|worker)$', message: "Temporal's sandbox does not have it." },
  ],
};

function importRule(folder, files = `${folder}/**/*.{ts,tsx}`, allowed = MAY_IMPORT[folder]) {
  const barred = [...Object.keys(MAY_IMPORT), 'test'].filter((other) => other !== folder && !allowed.includes(other));
  const patterns = barred.map((other) => ({
    regex: `^(\\.\\./)+${other}/`,
    allowTypeImports: folder === 'workflows' && other === 'activities',
    message: `Imports run one way, and ${folder}/ comes before ${other}/.`,
  }));
  return {
    files: [files],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        { patterns: [...patterns, ...(ALSO_BARRED[folder] ?? [])] },
      ],
    },
  };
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
  Object.keys(MAY_IMPORT).map((folder) => importRule(folder)),
  importRule('infra', 'infra/build.ts', ['core', 'grader']),
);
