import { doubling, each, withUnloaded, type Example } from '../shared/example.ts';

function example(files: Example['files']): Example {
  const usual = doubling({
    language: 'clojure',
    files,
    source: {
      path: 'src/numbers.clj',
      text: (body) => `(ns numbers)\n(defn twice [n] (${body.replace(/n (.)/, '$1 n')}))\n`,
    },
    tests: {
      path: 'test/numbers_test.clj',
      text: (numbers) => `(ns numbers-test (:require [clojure.test :refer :all] [clojure.data.json] [numbers]))
${each(numbers, (n) => `(deftest of-${n} (testing "twice" (is (= ${2 * n} (numbers/twice ${n})))))`)}
`,
    },
    id: (n) => `of-${n}`,
  });
  const added = {
    'src/added.clj': '(ns added)\n',
    'test/added_test.cljc':
      '(ns added-test (:require [clojure.test :as t] [added]))\n(t/deftest is-there (t/is true))\n',
  };
  return withUnloaded(usual, added, 'test/added_test.cljc > is-there');
}

export const EXAMPLES: Record<string, Example> = {
  'deps-edn': example({
    'deps.edn': `{:aliases
 {:test {:extra-paths ["test"]
         :extra-deps {org.clojure/data.json {:mvn/version "2.4.0"}
                      io.github.example/test-runner {:git/tag "v1" :git/sha "0000000"}}}}}
`,
  }),
  leiningen: example({
    'project.clj': `(def json "2.4.0")
(defproject numbers "1.0"
  :dependencies [[org.clojure/clojure "1.11.1"]]
  :plugins [[no-such-plugin "1.0"]]
  :profiles {:dev {:dependencies [[org.clojure/data.json ~json]]}})
`,
  }),
};
