import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { elixir: { extensions: ['.ex', '.exs'], minStars: 100 } },
  manifests: ['mix.exs'],
  runners: ['exunit'],
  tests: { files: [/._test\.exs$/], libraryFolders: [/^lib\/.*\.ex$/s] },
} as const satisfies FileRules;
