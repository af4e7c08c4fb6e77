import { expect, test } from 'vitest';
import { jsonRows } from '../../datasets/readers/json-rows.ts';
import { parsePrediction } from '../../datasets/readers/predictions.ts';
import { parsePublishedTask } from '../../datasets/readers/published.ts';

const ROWS = [
  { instance_id: 'a__b-1', model_name_or_path: 'm', model_patch: 'diff: NaN, "NaN"' },
  { instance_id: 'a__b-2', model_name_or_path: 'm', model_patch: null },
];
const COLUMNS = Object.keys(ROWS[0]!) as (keyof (typeof ROWS)[0])[];
const lines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');
const predictionsIn = (text: string) => jsonRows(text).map(parsePrediction);

test.each<[string, unknown]>([
  ['JSON lines with blank ones', `\n${lines(ROWS).replace('\n', '\n \n')}\n\n`],
  ['NaN for a missing patch', lines(ROWS).replace('null', 'NaN')],
  ['other letter case', lines(ROWS).replaceAll('instance_id', 'Instance_ID')],
  ['an array', ROWS],
  ['an object keyed by id', Object.fromEntries(ROWS.map(({ instance_id: id, ...row }) => [id, row]))],
  ["pandas's columns", Object.fromEntries(COLUMNS.map((name) => [name, { 0: ROWS[0]![name], 1: ROWS[1]![name] }]))],
  ["pandas's index", { 0: ROWS[0], 1: ROWS[1] }],
  ["pandas's split", { columns: COLUMNS, index: [0, 1], data: ROWS.map((row) => Object.values(row)) }],
  ["pandas's table", { schema: {}, data: ROWS }],
  [
    "Multi-SWE-bench's form",
    lines(
      ROWS.map((row, i) => ({
        org: 'a',
        repo: 'b',
        number: ['1', 2][i],
        model_name_or_path: 'm',
        fix_patch: row.model_patch,
      })),
    ),
  ],
])('predictions as %s', (_, saved) => {
  expect(predictionsIn(typeof saved === 'string' ? saved : JSON.stringify(saved, null, 2))).toEqual([
    { id: 'a__b-1', model: 'm', patch: ROWS[0]!.model_patch },
    { id: 'a__b-2', model: 'm', patch: '' },
  ]);
});

test('a single row is a file too', () => {
  expect(predictionsIn(lines(ROWS.slice(1)))).toHaveLength(1);
});

test.each([
  [`${lines(ROWS)}\n\n{"instance_id":"a__b-3","patch":""}`, 'in line 4, "model_patch" is missing.'],
  [`${lines(ROWS)}\n{"instance_id":7,"model_patch":""}`, 'in line 3, "instance_id" must be text.'],
  [`${lines(ROWS)}\n{"instance_id":"a__b-3","model_pa`, /^line 3 is not a JSON object/],
  [`${lines(ROWS)}\n7`, 'line 3 is not an object with named fields.'],
  ['{"org":"a","repo":"b","number":"x","fix_patch":""}', 'in line 1, "number" must be a number.'],
  ['{"repo":"b","number":1,"fix_patch":""}', 'in line 1, "org" is missing.'],
  [JSON.stringify([ROWS[0], {}]), /^in item 2, "instance_id" is missing/],
  ['[\n{"instance_id": "a"\n"model_patch": ""}]', /not whole JSON, at line 3/],
  ['instance_id,model_patch\na__b-1,x', /line 1 .* Save it as JSONL, JSON or Parquet/],
])('a malformed row is named by its place and field: %#', (text, message) => {
  expect(() => predictionsIn(text)).toThrow(message);
});

const SWE_BENCH = {
  instance_id: 'a__b-c-12',
  repo: 'a/b-c',
  base_commit: 'abcdef0',
  patch: 'p',
  test_patch: 't',
  problem_statement: 'T\nB\n',
};
const published = (fields: object) => parsePublishedTask({ place: 'line 1', fields });

test.each([
  [{ FAIL_TO_PASS: ['x'], created_at: '2024-01-02T03:04:05Z' }],
  [{ FAIL_TO_PASS: '["x"]', created_at: '2024-01-02 03:04:05' }],
  [{ fail_to_pass: ['x'], PASS_TO_PASS: null, created_at: 1704164645000 }],
])('a published row with %j', (fields) => {
  expect(published({ ...SWE_BENCH, ...fields })).toMatchObject({
    ...{ repo: 'a/b-c', number: 12, title: 'T', createdAt: '2024-01-02T03:04:05.000Z' },
    ...{ failToPass: ['x'], passToPass: [] },
  });
});

test("Multi-SWE-bench's rows, raw and final", () => {
  const issues = [{ number: 1, title: 'T', body: null }];
  const raw = {
    org: 'a',
    repo: 'b',
    number: 2,
    base: { sha: 'abcdef0' },
    resolved_issues: issues,
    fix_patch: 'p',
    test_patch: 't',
  };
  expect(published(raw)).toMatchObject({ id: 'a__b-2', statement: 'T\n\n', issues: [{ number: 1 }], failToPass: [] });
  const final = { ...raw, f2p_tests: { x: {}, ofAnotherRow: null }, n2p_tests: '{"y":{}}', p2p_tests: [['z', {}]] };
  expect(published(final)).toMatchObject({ failToPass: ['x', 'y'], passToPass: ['z'] });
  expect(() => published({ ...raw, base: { sha: '--upload-pack=x' } })).toThrow('"base.sha" must be a commit id');
  expect(() => published({ ...SWE_BENCH, FAIL_TO_PASS: 'x' })).toThrow('"FAIL_TO_PASS" must be a list');
});
