import fc from 'fast-check';
import { expect, test } from 'vitest';
import { absencesIn, absencesOf } from '../../../core/domain/evaluations/absences.ts';
import { scoreTrajectory, summariseTrajectories } from '../../../core/domain/evolution/scores.ts';

const SELECTED = ['a', 'b', 'c'];
const fileOf = (model: string, ids: readonly string[]) => ids.map((id) => ({ id, model }));

test("a task misses all the attempts of each file that lacks it, and none of another model's", () => {
  const files = [fileOf('m', ['a', 'a', 'b', 'b', 'b']), fileOf('m', ['a']), fileOf('n', SELECTED)];
  expect(absencesOf([...files, [{ id: undefined, model: null }]], SELECTED)).toEqual([
    { model: 'm', ids: ['c', 'c', 'b', 'c'] },
    { model: 'n', ids: [] },
    { model: null, ids: SELECTED },
  ]);
});

test("one model's absences follow from its stored rows alone", () => {
  const files = fc.array(fc.subarray(SELECTED, { minLength: 1 }), { minLength: 1, maxLength: 4 });
  const property = fc.property(files, fc.integer({ min: 1, max: 3 }), (answered, samples) => {
    const repeated = (ids: string[], times: number) => ids.flatMap((id) => Array<string>(times).fill(id));
    const given = answered.map((ids) => fileOf('m', repeated(ids, samples)));
    const attempt = { attempt: 1, model: 'm', outcome: 'pending' as const, grade: null, reason: null, detail: null };
    const tasks = SELECTED.map((id) => ({
      id,
      language: 'go',
      attempts: given.flat().flatMap((row) => (row.id === id ? attempt : [])),
    }));
    const intake = {
      ...{ sources: answered.map(String), duplicates: repeated(answered.flat(), samples - 1) },
      ...{ unknown: [], filteredOut: [], emptyPatches: [], missing: [] },
    };
    expect(absencesIn(intake, tasks)[0]?.ids).toEqual(absencesOf(given, SELECTED)[0]?.ids.sort());
  });
  fc.assert(property, { seed: 1 });
});

test('a pair with no prediction scores as no change does', () => {
  const rounds = [{ passed: 2, isDiscarded: false, broken: [] }];
  const solved = scoreTrajectory({ start: 1, target: 2, maxRounds: 1, rounds });
  expect(summariseTrajectories([solved], 3)).toMatchObject({ attempts: 4, evoScore: 0.25, solved: 0.25 });
});
