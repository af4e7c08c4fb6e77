import { expect, test } from 'vitest';
import { multiSweBenchRow } from '../../../core/formats/multi-swe-bench.ts';
import type { Task } from '../../../core/task.ts';
import { judge } from '../../../core/verdict.ts';
import { runOf } from '../../support/runs.ts';

test('tests are sorted by their statuses, a file stands only as a flip, and a flaky test is nowhere', () => {
  const results = {
    base: runOf({ a: { old: 'pass', moody: 'pass' } }),
    test: runOf({ a: { old: 'pass', moody: 'pass', new: 'fail', idle: 'skip' }, b: ['unloaded'], c: ['failed'] }),
    fix: runOf({ a: { old: 'pass', moody: 'fail', new: 'pass', idle: 'pass' }, b: { loads: 'pass' }, c: {} }),
  };
  const again = runOf({ a: { old: 'pass', moody: 'pass', new: 'pass', idle: 'pass' }, b: { loads: 'pass' }, c: {} });
  const task = {
    repo: 'acme/lib',
    pull: { number: 2, baseBranch: 'main' },
    change: { baseCommit: 'abc', issues: [], testPatch: Buffer.from('t'), fixPatch: Buffer.from('f') },
    tests: judge({ ...results, fixRepeats: [again] }),
    results,
  } as unknown as Task;

  const row = multiSweBenchRow(task) as Record<string, object>;
  expect(row).toMatchObject({ org: 'acme', repo: 'lib', base: { label: 'acme:main', ref: 'main', sha: 'abc' } });
  expect(row.f2p_tests).toEqual({
    'a > new': { run: 'NONE', test: 'FAIL', fix: 'PASS' },
    c: { run: 'NONE', test: 'FAIL', fix: 'PASS' },
  });
  expect(Object.keys(row.n2p_tests!)).toEqual(['b > loads']);
  expect(Object.keys(row.s2p_tests!)).toEqual(['a > idle']);
  expect(Object.keys(row.p2p_tests!)).toEqual(['a > old']);
  expect(Object.keys(row.fixed_tests!)).toEqual(['a > idle', 'a > new', 'b > loads', 'c']);
  expect(row.fix_patch_result).toMatchObject({ passed_count: 5, failed_count: 0, failed_tests: [] });
  expect(JSON.stringify(row)).not.toContain('moody');
});
