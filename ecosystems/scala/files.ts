import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { scala: { extensions: ['.scala'], minStars: 100 } },
  manifests: ['build.sbt'],
  runners: ['sbt'],
  tests: { files: [/[a-z\d]Tests?\.scala$/] },
  hookFiles: [/(?:^|\/)\.(?:sbt|jvm)opts$/],
} as const satisfies FileRules;
