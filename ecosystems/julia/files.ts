import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { julia: { extensions: ['.jl'], minStars: 50 } },
  manifests: ['Project.toml'],
  runners: ['julia-test'],
  tests: {
    files: [/^runtests\.jl$|._test\.jl$|^test_.+\.jl$/],
    libraryFolders: [/^(?:src|lib)\/(?!tests?\/).*\.jl$/s],
  },
} as const satisfies FileRules;
