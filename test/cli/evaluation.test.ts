import { expect, test } from 'vitest';
import { evaluationJson } from '../../cli/output/evaluation.ts';
import type { Attempt } from '../../core/domain/evaluations/evaluation.ts';
import { gradeOf } from '../../core/grading/grade.ts';
import { runOf } from '../support/runs.ts';

function solvedBy(model: string): Attempt {
  const grade = gradeOf(runOf({ a: { new: 'pass' } }), { failToPass: ['a > new'], passToPass: [] });
  const trajectory = { start: 0, target: 1, maxRounds: 1, rounds: [{ passed: 1, isDiscarded: false, broken: [] }] };
  return { attempt: 1, model, outcome: grade.outcome, grade, trajectory, reason: null, detail: null };
}

test("each model's means are over all the selected pairs", () => {
  const tasks = [
    { id: 'a', language: 'go', attempts: [solvedBy('m'), solvedBy('n')] },
    { id: 'b', language: 'go', attempts: [solvedBy('n')] },
    { id: 'c', language: 'go', attempts: [] },
    { id: 'd', language: 'rust', attempts: [] },
  ];
  const none = { unknown: [], filteredOut: [], duplicates: [], emptyPatches: [] };
  const intake = { ...none, sources: ['m.jsonl', 'n.jsonl'], missing: ['c', 'd'] };
  const { evolution, byModel, scores } = evaluationJson('pairs', { id: 1, number: 1, intake }, tasks);
  expect(evolution).toMatchObject({ model: 'm', evoScore: 0.25, solved: 0.25 });
  expect(byModel.map((result) => result.evolution?.evoScore)).toEqual([0.25, 0.5]);
  expect(scores.filter(({ model }) => model === 'n')).toMatchObject([
    { language: 'all', tasks: 4, passAt1: 0.5 },
    { language: 'go', tasks: 3 },
    { language: 'rust', tasks: 1, passAt1: 0 },
  ]);
});
