import { doubling, each, type Example } from '../shared/example.ts';

const shared = {
  language: 'erlang',
  files: {
    'rebar.config': '{deps, []}.\n',
    'src/numbers.app.src': '{application, numbers, [{vsn, "1.0.0"}, {applications, [kernel, stdlib]}]}.\n',
  },
};
const source = (body: string) => `-module(numbers).\n-export([twice/1]).\ntwice(N) -> ${body.toUpperCase()}.\n`;

export const EXAMPLES: Record<string, Example> = {
  eunit: doubling({
    ...shared,
    source: { path: 'src/numbers.erl', text: source },
    tests: {
      path: 'test/numbers_tests.erl',
      text: (numbers) => `-module(numbers_tests).
-include_lib("eunit/include/eunit.hrl").
twice_test_() -> [${each(numbers, (n) => `{"of \\"${n}\\" ✓", ?_assertEqual(${2 * n}, numbers:twice(${n}))}`, ',\n')}].
`,
    },
    id: (n) => `twice_test_ > of "${n}" ✓`,
  }),
  'common-test': doubling({
    ...shared,
    source: { path: 'src/numbers.erl', text: source },
    tests: {
      path: 'test/numbers_SUITE.erl',
      text: (numbers) => `-module(numbers_SUITE).
-compile([export_all, nowarn_export_all]).
all() -> [{group, twice}, of_words].
groups() -> [{twice, [], [${each(numbers, (n) => `of_${n}`, ', ')}]}].
${each(numbers, (n) => `of_${n}(_) -> ${2 * n} = numbers:twice(${n}).`)}
of_words(_) -> {skip, later}.
`,
    },
    id: (n) => `twice > of_${n}`,
  }),
};
