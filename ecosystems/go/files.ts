import type { FileRules } from '../file-rules.ts';

const IMPORT = /^(?:import)?\s*(?:[\w.]+\s+)?"([^"\s]+)"\s*(?:\/\/.*)?$/gm;

export const files = {
  languages: { go: { extensions: ['.go'], aliases: ['golang'] } },
  manifests: ['go.mod'],
  needsNoManifest: true,
  runners: ['go-test'],
  tests: {
    files: [/._test\.go$/],
    // A package's test helpers are in `<name>test`, and often its suites are below that.
    folders: [/^(?!latest\/)[^/]*test\/(?:unit|integration)\//],
    sharedSuites: { path: /test[^/]*(?:\/[^/]+)?\.go$/, text: /^(?:import)?\s*"testing"/m },
  },
  // A package may well be called `doc`.
  neverDocs: /\.go$/,
  imports: {
    files: /\.go$/,
    // Only whole folders are imported.
    indexFile: /./,
    importsIn: (source) => [...source.matchAll(IMPORT)].map(([, path = '']) => ({ kind: 'prefixed', path })),
  },
} as const satisfies FileRules;
