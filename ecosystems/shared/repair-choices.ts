// What to try after a failure, best first, and how good the reason for each is.
import type { Cause } from '../../core/domain/vocabulary.ts';
import type { Ecosystem, Project } from '../ecosystem.ts';
import { likelyServices } from './services/repairs.ts';
import { addingRepairs, ciSetUpRepairs, repairsForSkips } from './skip-repairs.ts';

/** Why a recipe did not work, and the repairs that its log points to. */
export interface Diagnosis {
  cause: Cause;
  suggestions: string[];
  /** Without it, no two failures count as the same. */
  log?: string;
}

/** Repairs that are applied together. */
export interface Choice {
  names: string[];
  /** `named`: the log asks for it. `remedy`: the log shows a cause that it is known to mend. */
  reason: 'named' | 'remedy' | 'guess';
}

const TESTS_FAIL: readonly Cause[] = ['own-tests-fail', 'most-tests-fail', 'needs-network'];
const NO_TESTS: readonly Cause[] = ['no-passing-tests', 'tests-not-run'];
/** These say where it failed, and not why. */
const VAGUE: readonly Cause[] = ['unknown', 'compile-error', ...NO_TESTS, ...TESTS_FAIL];

export const isService = (repair: string) => repair.startsWith('service ');

export async function choicesFor(ecosystem: Ecosystem, project: Project, diagnosis: Diagnosis): Promise<Choice[]> {
  const { cause, suggestions, log = '' } = diagnosis;
  const named: Choice = { names: suggestions, reason: 'named' };
  const areSkipped = cause === 'new-tests-skipped';
  const areTests = areSkipped || [...TESTS_FAIL, ...NO_TESTS].includes(cause);
  const likely = areTests ? await likelyServices(project, log, areSkipped) : [];
  const services = likely.map((name): Choice => ({ names: [name], reason: 'remedy' }));
  if (areSkipped) {
    const others = await repairsForSkips(ecosystem, project, suggestions);
    return [
      { ...named, names: suggestions.filter(isService) },
      ...services,
      ...others.map((names): Choice => ({ names, reason: 'remedy' })),
    ];
  }

  // No version or option brings the file back, but a smaller build may do without it.
  if (cause === 'missing-file') return [named, { names: ['touched-packages'], reason: 'remedy' }];

  const listed = TESTS_FAIL.includes(cause)
    ? [
        await ciSetUpRepairs(project),
        ...(ecosystem.repairs['own-tests-fail'] ?? addingRepairs(ecosystem)).map((name) => [name]),
      ]
    : (ecosystem.repairs[cause] ?? []).map((name) => [name]);
  const reason = VAGUE.includes(cause) ? 'guess' : 'remedy';
  return [named, ...services, ...listed.map((names): Choice => ({ names, reason }))];
}
