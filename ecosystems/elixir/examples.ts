import { doubling, each, withUnloaded, type Example } from '../shared/example.ts';

function example(version: string): Example {
  const usual = doubling({
    language: 'elixir',
    files: {
      'mix.exs': `defmodule Numbers.MixProject do
  use Mix.Project
  def project, do: [app: :numbers, version: "1.0.0", elixir: "~> ${version}", deps: [{:ex_doc, "~> 0.30", only: :dev}]]
end
`,
      'test/test_helper.exs': 'ExUnit.start()\n',
    },
    source: {
      path: 'lib/numbers.ex',
      text: (body) =>
        `defmodule Numbers do\n  @doc """\n      iex> Numbers.twice(2)\n      4\n  """\n  def twice(n), do: ${body}\nend\n`,
    },
    tests: {
      path: 'test/numbers_test.exs',
      text: (numbers) => `defmodule NumbersTest do
  use ExUnit.Case
  doctest Numbers
${each(numbers, (n) => `  test "of \\"${n}\\" ✓", do: assert(Numbers.twice(${n}) == ${2 * n})`)}
  @tag :skip
  test "of words", do: :ok
end
`,
    },
    id: (n) => `NumbersTest > test of "${n}" ✓`,
  });
  const added = {
    'lib/added.ex': 'defmodule Added do\n  defstruct []\nend\n',
    'test/added_test.exs': 'defmodule AddedTest do\n  use ExUnit.Case\n  test "is there", do: assert(%Added{})\nend\n',
  };
  return withUnloaded(usual, added, 'test/added_test.exs > AddedTest > test is there');
}

export const EXAMPLES: Record<string, Example> = { mix: example('1.12'), 'mix-recent': example('1.18') };
