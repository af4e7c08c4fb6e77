// A derived recipe with the repairs that every ecosystem takes, and with an override.
import type { RecipeParts } from '../../core/domain/collections/config.ts';
import { abridged, unique } from '../../core/util/text.ts';
import { isUnder } from '../../core/util/tree.ts';
import { namedBy, type Ecosystem, type Given, type NoPlan, type Plan, type Project } from '../ecosystem.ts';
import { withOldOpenssl } from './old-openssl.ts';
import { STAGING, step } from './plan.ts';
import { withServices } from './services/repairs.ts';
import { withCiSetUp } from './skip-repairs.ts';

/** Changes to a derived recipe, and where they came from. */
export interface Changes {
  parts: RecipeParts;
  source: string;
}

export async function changedPlan(
  ecosystem: Ecosystem,
  project: Project,
  repairs: readonly string[],
  only: Given['only'],
  changes?: Changes,
): Promise<Plan | NoPlan> {
  const plan = await ecosystem.derive(project, repairs, { ...changes?.parts, only });
  if (!('recipe' in plan)) return plan;
  const repaired = await withCiSetUp(withOldOpenssl(withSystemRepairs(plan, repairs), repairs), project, repairs);
  const served = await withServices(repaired, project, repairs);
  return overridden(withMissingFiles(withRepository(served, project), project), changes);
}

/** Every ecosystem takes the repairs `install PACKAGE` and `leave-out PACKAGE`. */
function withSystemRepairs(plan: Plan, repairs: readonly string[]): Plan {
  const wanted = unique([...plan.recipe.systemPackages, ...namedBy(repairs, 'install')]);
  const systemPackages = wanted.filter((name) => !namedBy(repairs, 'leave-out').includes(name)).sort();
  return { ...plan, recipe: { ...plan.recipe, systemPackages } };
}

function withRepository(plan: Plan, { name, submodules: { present, missing } }: Project): Plan {
  const evidence = [
    ...present.map(({ path, commit }) => ({
      choice: 'submodule',
      value: `${path} at ${commit}`,
      source: '.gitmodules',
    })),
    ...missing.map((path) => ({ choice: 'submodule', value: `${path} is left empty`, source: 'it could not be had' })),
  ];
  return {
    ...plan,
    recipe: {
      ...plan.recipe,
      link: name.split('/')[1],
      ...(present.length > 0 && { submodules: present }),
      evidence: [...plan.recipe.evidence, ...evidence],
    },
    flags: missing.length > 0 ? [...plan.flags, 'submodule-missing'] : plan.flags,
  };
}

function withMissingFiles(plan: Plan, { missingFiles = [] }: Project): Plan {
  if (missingFiles.length === 0) return plan;
  const { recipe, flags } = plan;
  const evidence = { choice: 'left out', value: abridged(missingFiles), source: 'the git copy lacks them' };
  return {
    ...plan,
    recipe: { ...recipe, missingFiles: [...missingFiles], evidence: [...recipe.evidence, evidence] },
    flags: [...flags, 'files-missing'],
  };
}

function overridden(plan: Plan, changes: Changes | undefined): Plan {
  if (!changes) return plan;
  const { recipe } = plan;
  const { parts, source } = changes;
  const { systemPackages = [], env } = parts;
  // The staged manifests may come from the fix, so they are removed even after the user's own install steps.
  const isStaged = recipe.dependencies.files.some(({ path }) => isUnder(path, STAGING));
  const unstage = isStaged ? [step(`rm -rf ${STAGING}`)] : [];
  const install = parts.install ? [...parts.install, ...unstage] : recipe.dependencies.install;
  const { prepare = recipe.prepare, build = recipe.build, tests = recipe.tests } = parts;
  // A service's variables would hide the user's, which are the image's.
  const services = parts.services ?? recipe.services?.map((each) => ({ ...each, env: withoutKeys(each.env, env) }));
  const evidence = { choice: 'override', value: Object.keys(parts).join(', '), source };
  return {
    ...plan,
    recipe: {
      ...recipe,
      systemPackages: unique([...recipe.systemPackages, ...systemPackages]),
      env: { ...recipe.env, ...env },
      // What was derived to compile may not be what the user installs.
      dependencies: { ...recipe.dependencies, install, ...(parts.install && { compile: undefined }) },
      prepare,
      build,
      ...(services && { services }),
      tests,
      ...(parts.tests && { testedPackages: undefined, doctestsLeftOut: undefined }),
      evidence: [...recipe.evidence, evidence],
    },
  };
}

function withoutKeys(variables: Record<string, string>, others: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !(name in others)));
}
