import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { swift: { extensions: ['.swift'], minStars: 200 } },
  manifests: ['Package.swift'],
  runners: ['swift-test'],
  tests: {
    files: [/[a-z\d]Tests?\.swift$/],
    folders: [/^[^/]*(?:[a-z\d.]|UI)Tests\//],
    libraryFolders: [/^Sources\/.*\.swift$/s],
  },
} as const satisfies FileRules;
