import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeGap } from '../../../core/domain/evolution/gap.ts';
import { scoreTrajectory, summariseTrajectories, type Trajectory } from '../../../core/domain/evolution/scores.ts';
import { spansOf } from '../../../core/domain/evolution/spans.ts';
import { treeOf } from '../../../core/util/tree.ts';
import { dependencyFingerprint } from '../../../ecosystems/shared/fingerprint.ts';
import { EXAMPLES, EXAMPLES_DATE } from '../../support/examples/index.ts';
import { asText, JEST_PACKAGE, type ProjectFiles } from '../../support/projects.ts';
import { runOf } from '../../support/runs.ts';

const SEEDED = { seed: 10, numRuns: 300 };

describe('spans', () => {
  test('each step between equal fingerprints is in exactly one, which ends only at a change or an earlier target', () => {
    const property = fc.property(fc.array(fc.constantFrom('a', 'b')), fc.array(fc.nat(10)), (prints, taken) => {
      const spans = spansOf(prints, taken).map(({ start, end }) => [start, end] as const);
      const steps = spans.flatMap(([start, end]) => Array.from({ length: end - start }, (_, i) => start + i));
      expect(steps).toEqual([...prints.keys()].filter((i) => prints[i] === prints[i + 1]));
      for (const [start, end] of spans) {
        expect(prints[end + 1] !== prints[end] || taken.includes(end)).toBe(true);
        expect(taken.filter((i) => start < i && i < end)).toEqual([]);
      }
    });
    fc.assert(property, SEEDED);
  });
});

describe('the dependency fingerprint', () => {
  const printOf = (files: Record<string, string | Buffer | null>) => {
    const present = Object.entries(files).filter((entry): entry is [string, string] => entry[1] !== null);
    return dependencyFingerprint('example/lib', treeOf(Object.fromEntries(present)), EXAMPLES_DATE);
  };

  test.each(EXAMPLES)('of %s stays through a change of its code and tests', async (_name, { files, change }) => {
    const isManifest = (path: string) => /(^|\/)(package\.json|go\.(mod|sum)|Cargo\.toml|.*lock.*)$/.test(path);
    const code = Object.fromEntries(Object.entries(change).filter(([path]) => !isManifest(path)));
    const before = await printOf(files);
    expect(before).not.toBe('none');
    expect(await printOf({ ...files, ...code })).toBe(before);
  });

  const pyproject = (version: string, needs: string) =>
    `[project]\nname = "lib"\nversion = "${version}"\ndependencies = ["${needs}"]\n`;
  test.each<[string, ProjectFiles, (version: string, needs: string) => ProjectFiles]>([
    [
      'JavaScript',
      { 'index.js': '', 'test/a.test.js': '' },
      (version, needs) => ({ 'package.json': { ...JEST_PACKAGE, version, dependencies: { [needs]: '1' } } }),
    ],
    [
      'Python',
      { 'lib.py': '', 'tests/test_a.py': '' },
      (version, needs) => ({ 'pyproject.toml': pyproject(version, needs) }),
    ],
    ['Elixir', { 'mix.exs': '', 'lib/a.ex': '', 'test/a_test.exs': '' }, (_version, needs) => ({ 'mix.lock': needs })],
  ])("in %s it follows the dependencies, and not the project's own version", async (_language, rest, manifest) => {
    const at = (version: string, needs: string) => printOf(asText({ ...rest, ...manifest(version, needs) }));
    expect(await at('2.0.0', 'six')).toBe(await at('1.0.0', 'six'));
    expect(await at('1.0.0', 'attrs')).not.toBe(await at('1.0.0', 'six'));
  });
});

test('the gap is what passes only on the target, and steadily', () => {
  const onCurrent = {
    same: 'pass',
    failed: 'fail',
    skipped: 'skip',
    lost: 'pass',
    shaky: 'fail',
    never: 'fail',
  } as const;
  const onTarget = {
    ...onCurrent,
    failed: 'pass',
    skipped: 'pass',
    lost: 'fail',
    shaky: 'pass',
    absent: 'pass',
  } as const;
  const [test, fix] = [runOf({ a: onCurrent }), runOf({ a: onTarget })];
  const runs = {
    base: test,
    test,
    fix,
    testRepeats: [runOf({ a: { ...onCurrent, shaky: 'pass' } })],
    fixRepeats: [fix],
  };
  const ids = (...names: string[]) => names.map((name) => expect.stringContaining(name) as string);
  expect(judgeGap(runs, 3)).toMatchObject({
    ...{ failToPass: ids('absent', 'failed', 'skipped'), passToPass: ids('same'), flaky: ids('shaky') },
    ...{ reason: null, regressions: [] },
  });
  expect(judgeGap(runs, 4).reason).toBe('gap-too-small');
});

describe('scores', () => {
  const trajectory = (passes: number[], broken: string[][] = []): Trajectory => ({
    ...{ start: 10, target: 14, maxRounds: 4 },
    rounds: passes.map((passed, i) => ({ passed, isDiscarded: false, broken: broken[i] ?? [] })),
  });

  test('a gain is a share of the gap, a loss is a share of the start, and the last round stands for the rest', () => {
    const score = scoreTrajectory(trajectory([11, 5, 14]));
    expect(score.rounds.map(({ normalisedChange }) => normalisedChange)).toEqual([0.25, -0.5, 1]);
    expect(score).toMatchObject({ evoScore: 1.75 / 4, solved: true, regressionsByCount: 1 });
    expect(scoreTrajectory(trajectory([11, 5, 14]), 2).evoScore).toBe((0.25 - 1 + 4 + 8) / 15);
  });

  test('a test that breaks while another is mended is a regression by test alone', () => {
    const scores = [scoreTrajectory(trajectory([10], [['a']])), scoreTrajectory(trajectory([14]))];
    const expected = { evoScore: 0.5, solved: 0.5, zeroRegressionByCount: 1, zeroRegressionByTest: 0.5 };
    expect(summariseTrajectories(scores)).toMatchObject(expected);
  });

  test('EvoScore is between -1 and 1, even where no test passes at the start', () => {
    const shares = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 4 });
    const property = fc.property(fc.nat(5), fc.integer({ min: 1, max: 5 }), shares, (start, gap, each) => {
      const passes = each.map((share) => Math.round(share * (start + gap)));
      expect(
        Math.abs(scoreTrajectory({ ...trajectory(passes), start, target: start + gap }, 1.5).evoScore),
      ).toBeLessThanOrEqual(1);
    });
    fc.assert(property, SEEDED);
  });
});
