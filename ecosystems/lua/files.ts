import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { lua: { extensions: ['.lua'], minStars: 100 } },
  manifests: ['*.rockspec', '.busted'],
  needsNoManifest: true,
  runners: ['busted'],
  tests: { files: [/^\.busted$|._(?:test|spec)\.lua$|^test_.+\.lua$/] },
} as const satisfies FileRules;
