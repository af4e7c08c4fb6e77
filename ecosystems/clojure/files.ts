import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { clojure: { extensions: ['.clj', '.cljc'], minStars: 100 } },
  manifests: ['deps.edn', 'project.clj'],
  runners: ['clojure-test'],
  tests: { files: [/._test\.clj[cs]?$/], libraryFolders: [/^(?:src|lib)\/(?!tests?\/).*\.clj[cs]?$/s] },
  hookFiles: [/(?:^|\/)(?:user|data_readers)\.cljc?$/],
} as const satisfies FileRules;
