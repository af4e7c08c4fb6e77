import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { dart: { extensions: ['.dart'], minStars: 200 } },
  manifests: ['pubspec.yaml'],
  runners: ['dart-test'],
  tests: { files: [/._test\.dart$/], libraryFolders: [/^lib\/.*\.dart$/s] },
  hookFiles: [/(?:^|\/)dart_test\.yaml$/],
} as const satisfies FileRules;
