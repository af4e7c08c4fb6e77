import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { 'f#': { extensions: ['.fs'], aliases: ['fsharp'], minStars: 25 } },
  manifests: ['*.fsproj'],
  runners: ['dotnet-test'],
  tests: { files: [/[a-z\d]Tests?\.fs$|^Tests\.fs$/], folders: [/^[^/]*\.Test\//] },
  hookFiles: [/(?:^|\/)Directory\.Build\.\w+$/],
} as const satisfies FileRules;
