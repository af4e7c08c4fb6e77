import { expect, test } from 'vitest';
import { judge } from '../../core/grading/verdict.ts';
import { multiSweBench } from '../../datasets/exporters/multi-swe-bench.ts';
import { runOf } from '../support/runs.ts';
import { EXPORT_CONTEXT, TASK } from '../support/tasks.ts';

test('tests are sorted by their statuses, a file is listed only if it is fail-to-pass, and a flaky test is nowhere', () => {
  const results = {
    base: runOf({ a: { old: 'pass', moody: 'pass' } }),
    test: runOf({ a: { old: 'pass', moody: 'pass', new: 'fail', idle: 'skip' }, b: ['unloaded'], c: ['failed'] }),
    fix: runOf({ a: { old: 'pass', moody: 'fail', new: 'pass', idle: 'pass' }, b: { loads: 'pass' }, c: {} }),
  };
  const again = runOf({ a: { old: 'pass', moody: 'pass', new: 'pass', idle: 'pass' }, b: { loads: 'pass' }, c: {} });
  const task = { ...TASK, tests: judge({ ...results, fixRepeats: [again] }), results };

  const row = multiSweBench.row(task, EXPORT_CONTEXT);
  expect(row).toMatchObject({ org: 'Acme', repo: 'Lib', base: { label: 'Acme:main', ref: 'main', sha: 'abcdef0' } });
  expect(row.f2p_tests).toEqual({
    'a > new': { run: 'NONE', test: 'FAIL', fix: 'PASS' },
    c: { run: 'NONE', test: 'FAIL', fix: 'PASS' },
  });
  expect(Object.keys(row.n2p_tests)).toEqual(['b > loads']);
  expect(Object.keys(row.s2p_tests)).toEqual(['a > idle']);
  expect(Object.keys(row.p2p_tests)).toEqual(['a > old']);
  expect(Object.keys(row.fixed_tests)).toEqual(['a > idle', 'a > new', 'b > loads', 'c']);
  expect(row.fix_patch_result).toMatchObject({ passed_count: 5, failed_count: 0, failed_tests: [] });
  expect(JSON.stringify(row)).not.toContain('moody');
});
