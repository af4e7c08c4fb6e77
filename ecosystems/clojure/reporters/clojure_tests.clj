;; Runs clojure.test on the files that it is given, and writes Taskmill's events (core/grading/events.ts).
(ns taskmill.clojure-tests
  (:require [clojure.java.io :as io]
            [clojure.stacktrace :as stacktrace]
            [clojure.string :as string]
            [clojure.test :as test]))

(defn json [value]
  (cond
    (map? value) (str "{" (string/join "," (for [[k v] value] (str (json (name k)) ":" (json v)))) "}")
    (vector? value) (str "[" (string/join "," (map json value)) "]")
    :else (str \" (string/replace value #"[\x00-\x1f\"\\]" #(format "\\u%04x" (int (first %)))) \")))

(defn emit [event]
  (spit (System/getenv "TASKMILL_REPORT") (str (json event) "\n") :append true))

(defn namespace-of [file]
  (with-open [reader (java.io.PushbackReader. (io/reader file))]
    (second (first (filter #(and (seq? %) (= 'ns (first %))) (repeatedly #(read {:read-cond :allow} reader)))))))

(defn run [file space]
  (let [show test/report
        ;; One test may call another. Each open one says whether it has failed.
        open (atom ())]
    (binding [test/report
              (fn [event]
                (case (:type event)
                  :begin-test-var (swap! open conj false)
                  (:fail :error) (if (empty? @open)
                                   (emit {:type "problem" :file file :status "failed"})
                                   (swap! open #(map (constantly true) %)))
                  :end-test-var (do (emit {:type "test" :file file :titles [(str (:name (meta (:var event))))]
                                           :status (if (first @open) "fail" "pass")})
                                    (swap! open rest))
                  nil)
                (show event))]
      (test/test-ns space))))

(defn attempt [file status work]
  (try
    (work)
    (catch Throwable error
      (println error (stacktrace/root-cause error))
      (emit {:type "problem" :file file :status status}))))

(doseq [file *command-line-args*]
  (emit {:type "start" :file file})
  (when-let [space (attempt file "unloaded" #(doto (namespace-of file) require))]
    (attempt file "failed" #(run file space)))
  (emit {:type "finish" :file file}))
(emit {:type "end"})
(flush)
(System/exit 0)
