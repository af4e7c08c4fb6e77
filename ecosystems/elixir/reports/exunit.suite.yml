runsIn: { example: mix }
version: elixir --version | grep ^Elixir
files:
  test/numbers_test.exs: |
    defmodule NumbersTest do
      use ExUnit.Case

      test "passes", do: assert(2 + 2 == 4)
      test "fails", do: assert(2 + 2 == 5)
      @tag :skip
      test "is skipped", do: :ok

      describe "twice" do
        for n <- [2, 3], do: test("of #{n}", do: assert(unquote(n) + 2 == unquote(n) * 2))
      end
    end
  test/broken_test.exs: |
    defmodule BrokenTest do
      use NotThere
    end
expected:
  test/broken_test.exs: unloaded
  test/numbers_test.exs: clean
  test/numbers_test.exs > NumbersTest > test passes: pass
  test/numbers_test.exs > NumbersTest > test fails: fail
  test/numbers_test.exs > NumbersTest > test is skipped: skip
  test/numbers_test.exs > NumbersTest > test twice of 2: pass
  test/numbers_test.exs > NumbersTest > test twice of 3: fail
