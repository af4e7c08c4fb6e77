runsIn: { example: ounit }
version: dpkg-query --show libounit-ocaml-dev
files:
  test/main.ml: |
    open OUnit2

    let twice n = Printf.sprintf "of %d" n >:: fun _ -> assert_equal (n * 2) (n + 2)

    let () =
      run_test_tt_main
        ("all" >::: [ "passes" >:: ignore;
                      "fails" >:: (fun _ -> assert_failure "wrong");
                      "is <skipped>" >:: (fun _ -> skip_if true "later");
                      "twice" >::: List.map twice [ 2; 3 ] ])
expected:
  test/main.ml: clean
  test/main.ml > all > passes: pass
  test/main.ml > all > fails: fail
  test/main.ml > all > is <skipped>: skip
  test/main.ml > all > twice > of 2: pass
  test/main.ml > all > twice > of 3: fail
