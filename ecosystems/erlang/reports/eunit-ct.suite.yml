runsIn: { example: eunit }
version: erl -noshell -eval 'io:format("Erlang/OTP ~s", [erlang:system_info(otp_release)]), halt().'
files:
  test/numbers_tests.erl: |
    -module(numbers_tests).
    -include_lib("eunit/include/eunit.hrl").

    passes_test() -> ?assertEqual(4, 2 + 2).
    fails_test() -> ?assertEqual(5, 2 + 2).
    twice_test_() -> [{"of " ++ integer_to_list(N), ?_assertEqual(N * 2, N + 2)} || N <- [2, 3]].
  test/numbers_SUITE.erl: |
    -module(numbers_SUITE).
    -compile([export_all, nowarn_export_all]).

    all() -> [passes, fails, is_skipped, {group, twice}].
    groups() -> [{twice, [], [of_2, of_3]}].
    passes(_) -> ok.
    fails(_) -> ct:fail(wrong).
    is_skipped(_) -> {skip, later}.
    of_2(_) -> ok.
    of_3(_) -> ct:fail(wrong).
expected:
  test/numbers_SUITE.erl: clean
  test/numbers_SUITE.erl > passes: pass
  test/numbers_SUITE.erl > fails: fail
  test/numbers_SUITE.erl > is_skipped: skip
  test/numbers_SUITE.erl > twice > of_2: pass
  test/numbers_SUITE.erl > twice > of_3: fail
  test/numbers_tests.erl: clean
  test/numbers_tests.erl > passes_test: pass
  test/numbers_tests.erl > fails_test: fail
  test/numbers_tests.erl > twice_test_ > of 2: pass
  test/numbers_tests.erl > twice_test_ > of 3: fail
