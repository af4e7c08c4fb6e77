import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { r: { extensions: ['.r'], minStars: 50 } },
  manifests: ['DESCRIPTION'],
  runners: ['testthat'],
  tests: { files: [/^test[-_].+\.[rR]$/], folders: [/^(?:testthat|tinytest)\//i] },
} as const satisfies FileRules;
