# clojure.test cannot skip a test.
runsIn: { example: deps-edn }
version: java @/opt/classpath clojure.main -e '(println "Clojure" (clojure-version))'
files:
  test/numbers_test.clj: |
    (ns numbers-test (:require [clojure.test :refer :all]))

    (deftest passes (is (= 4 (+ 2 2))))
    (deftest fails (is (= 5 (+ 2 2))))
    (deftest throws (/ 1 0))
    (deftest twice (testing "nested" (are [n] (= (+ n 2) (* n 2)) 2 3)))
  test/broken_test.clj: |
    (ns broken-test (:require [clojure.test :as t] [not-there]))
    (t/deftest never-runs (t/is true))
expected:
  test/broken_test.clj: unloaded
  test/numbers_test.clj: clean
  test/numbers_test.clj > passes: pass
  test/numbers_test.clj > fails: fail
  test/numbers_test.clj > throws: fail
  test/numbers_test.clj > twice: fail
