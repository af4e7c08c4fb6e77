import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { haskell: { extensions: ['.hs'], minStars: 50 } },
  manifests: ['*.cabal', 'package.yaml'],
  runners: ['hspec', 'tasty'],
  tests: { libraryFolders: [/^(?:src|lib)\/(?!tests?\/).*\.hs$/s] },
  hookFiles: [/(?:^|\/)\.hspec$/],
} as const satisfies FileRules;
