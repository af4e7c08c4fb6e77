runsIn: { example: alcotest }
version: dpkg-query --show libalcotest-ocaml-dev
files:
  test/main.ml: |
    let equal a b () = Alcotest.(check int) "the sum" a b
    let twice n = Alcotest.test_case (Printf.sprintf "of %d" n) `Quick (equal (n * 2) (n + 2))

    let () =
      (* Alcotest 1.6 has no way for a test to skip itself, but it skips the slow ones when asked. *)
      Alcotest.run ~quick_only:true "numbers"
        [ "two words", [ "passes", `Quick, equal 4 4; "fails", `Quick, equal 4 5; "is skipped", `Slow, ignore ];
          "twice", List.map twice [ 2; 3 ] ]
expected:
  test/main.ml: clean
  test/main.ml > two words > passes: pass
  test/main.ml > two words > fails: fail
  test/main.ml > two words > is skipped: skip
  test/main.ml > twice > of 2: pass
  test/main.ml > twice > of 3: fail
