import type { Evidence, Step, TestCommand } from '../../../core/image/recipe.ts';
import type { Tree } from '../../../core/util/tree.ts';
import { workspacesFor } from '../workspace.ts';
import { optionalBuildSteps } from './optional-build.ts';
import { planPackage } from './package-plan.ts';
import { ownersOf, readPackages } from './packages.ts';

export interface TestPlan {
  tests: TestCommand[];
  /** Steps that the project itself runs before its tests. */
  build: Step[];
  /** Steps to add after `build` if the tests do not load without them. */
  optionalBuild: Step[];
  evidence: Evidence[];
  /** Unless the root runs every package's tests. */
  testedPackages?: string[];
}

/** Build steps run in every state whatever the scope, so a larger workspace runs only those of the touched packages. */
const MAX_BUILT = 10;
const NOT_A_LIBRARY = /(^|\/)(examples?|docs?|website|demos?|benchmarks?|e2e|playgrounds?)(\/|$)/;

function unique<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/**
 * Finds the direct calls of a project's test runners: the root's if it has one, else those of the packages that own the
 * touched tests and, unless `touchedOnly`, of the others in their workspace. `tree` is the base commit, which may lack some of `testFiles`.
 */
export async function deriveTestPlan(input: {
  tree: Tree;
  testFiles: string[];
  touchedOnly?: boolean;
}): Promise<TestPlan | undefined> {
  const { tree, testFiles } = input;
  const packages = await readPackages(tree);
  const project = { packages, paths: [...new Set([...tree.paths, ...testFiles])], testFiles };
  const planOf = (folder: string) => planPackage(project, folder);

  const owners = unique(testFiles.flatMap((file) => ownersOf(file, packages).find(planOf) ?? []));
  const root = planOf('.');
  // A runner that is only a dependency of the root is usually there for the packages to call.
  const rootRuns = root && (root.isExplicit || owners.every((owner) => owner === '.'));
  const members =
    rootRuns || input.touchedOnly
      ? []
      : (await workspacesFor(tree, owners)).flatMap(({ manifests }) => [...manifests.keys()]);
  const others = members.filter((folder) => {
    const plan = folder === '.' || NOT_A_LIBRARY.test(folder) ? undefined : planOf(folder);
    return (
      plan?.isExplicit &&
      plan.tests.every(({ runner }) => runner !== 'exit-status') &&
      (plan.build.length === 0 || members.length <= MAX_BUILT)
    );
  });
  const folders = rootRuns ? ['.'] : unique([...owners, ...others]).sort();
  const plans = folders.flatMap((folder) => planOf(folder) ?? []);
  if (plans.length === 0) return undefined;

  const build = unique(plans.flatMap((plan) => plan.build));
  const optional = [...optionalBuildSteps(packages, folders), ...plans.flatMap((plan) => plan.optionalBuild)];
  return {
    tests: unique(plans.flatMap((plan) => plan.tests)),
    build,
    optionalBuild: unique([...build, ...optional]).slice(build.length),
    evidence: unique(plans.flatMap((plan) => plan.evidence)),
    ...(!folders.includes('.') && { testedPackages: folders }),
  };
}
