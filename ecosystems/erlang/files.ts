import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { erlang: { extensions: ['.erl', '.hrl'], minStars: 50 } },
  manifests: ['rebar.config'],
  needsNoManifest: true,
  runners: ['eunit-ct'],
  tests: {
    files: [/._(?:SUITE|tests)\.erl$/],
    folders: [/^[^/]*_SUITE_data\//],
    libraryFolders: [/^(?:src|lib)\/(?!tests?\/).*\.erl$/s],
  },
} as const satisfies FileRules;
