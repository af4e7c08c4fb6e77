import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { ocaml: { extensions: ['.ml', '.mli'], minStars: 25 } },
  manifests: ['dune-project'],
  runners: ['alcotest', 'ounit'],
  tests: { files: [/._test\.ml$|^test_.+\.ml$/] },
} as const satisfies FileRules;
