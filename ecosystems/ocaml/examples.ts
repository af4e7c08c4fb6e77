import { doubling, each, type Example } from '../shared/example.ts';

function example(library: string, tests: (numbers: number[]) => string): Example {
  return doubling({
    language: 'ocaml',
    files: {
      'dune-project': '(lang dune 2.0)\n',
      'numbers.opam': `depends: [\n  "dune" {>= "2.0"}\n  "${library}" {with-test}\n  "odoc" {with-doc}\n]\n`,
      'lib/dune': '(library (name numbers) (public_name numbers))\n',
      'test/dune': `(test\n (name main)\n (libraries numbers ${library}))\n`,
    },
    source: { path: 'lib/numbers.ml', text: (body) => `let twice n = ${body}\n` },
    tests: { path: 'test/main.ml', text: tests },
    id: (n) => `twice > of ${n}`,
  });
}

const alcotestCase = (n: number) =>
  `"of ${n}", \`Quick, (fun () -> Alcotest.(check int) "" ${2 * n} (Numbers.twice ${n}))`;
const ounitCase = (n: number) => `"of ${n}" >:: (fun _ -> assert_equal ${2 * n} (Numbers.twice ${n}))`;

export const EXAMPLES: Record<string, Example> = {
  alcotest: example(
    'alcotest',
    (all) => `let () = Alcotest.run "numbers" ["twice", [${each(all, alcotestCase, ';')}]]\n`,
  ),
  ounit: example(
    'ounit2',
    (all) => `open OUnit2\nlet () = run_test_tt_main ("twice" >::: [${each(all, ounitCase, ';')}])\n`,
  ),
};
