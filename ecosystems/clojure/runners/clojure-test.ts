import { scripted } from '../../shared/runners/scripted.ts';

export const clojureTest = scripted({
  script: 'clojure_tests.clj',
  patterns: ['**/test/**/*.{clj,cljc}', '**/*_test.{clj,cljc}', '!**/{target,resources,examples}/**'],
  contains: /\((\S+\/)?def(test|spec)\s/,
});
