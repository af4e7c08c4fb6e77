// The repairs for a pull request whose own tests are skipped. They serve every ecosystem.
import { unique, without } from '../../core/util/text.ts';
import { namedBy, type Ecosystem, type Plan, type Project } from '../ecosystem.ts';
import { readSetUp } from './ci/set-up.ts';

/**
 * The repairs that only add to an image. Another runner or toolchain could hide the skipped tests without running
 * them.
 */
const ADDING = ['all-extras', 'all-features', 'build-first', 'merge-date'];

export function addingRepairs(ecosystem: Ecosystem): string[] {
  return (ecosystem.repairs['tests-not-run'] ?? []).filter((name) => ADDING.includes(name));
}

/** CI's packages, and the scripts that it runs before its tests. */
export async function ciSetUpRepairs(project: Project): Promise<string[]> {
  const atBase = await readSetUp(project.base);
  const withFix = await readSetUp(project.merged);
  // Debian's package of the project itself may be a later release.
  const packages = without(
    unique([...atBase.packages, ...withFix.packages]),
    project.name.toLowerCase().split('/').slice(1),
  );
  return [...packages.map((name) => `install ${name}`), ...unique(atBase.scripts.map(({ name }) => `run ${name}`))];
}

/** Alternatives, in order. Each script is also tried alone, as one that fails takes the build with it. */
export async function repairsForSkips(
  ecosystem: Ecosystem,
  project: Project,
  suggestions: string[],
): Promise<string[][]> {
  const all = await ciSetUpRepairs(project);
  const installs = all.filter((name) => name.startsWith('install '));
  return [
    all,
    ...without(all, installs).map((script) => [...installs, script]),
    installs,
    suggestions,
    ...addingRepairs(ecosystem).map((name) => [name]),
  ];
}

/** Every ecosystem takes the repair `run SCRIPT`, for a script that this commit's CI runs before its tests. */
export async function withCiSetUp(plan: Plan, project: Project, repairs: readonly string[]): Promise<Plan> {
  const wanted = namedBy(repairs, 'run');
  const installed = namedBy(repairs, 'install');
  if (wanted.length + installed.length === 0) return plan;
  const atBase = await readSetUp(project.base);
  const added = without((await readSetUp(project.merged)).packages, atBase.packages);
  const scripts = atBase.scripts.filter(({ name }) => wanted.includes(name));
  const { recipe, flags } = plan;
  return {
    ...plan,
    recipe: {
      ...recipe,
      // As part of the build they run again in each state, where a patch may have changed what they read.
      build: [...scripts.map(({ step }) => step), ...recipe.build],
      evidence: [...recipe.evidence, ...scripts.map(({ evidence }) => evidence)],
    },
    flags: added.some((name) => installed.includes(name)) ? unique([...flags, 'fix-adds-dependencies']) : flags,
  };
}
