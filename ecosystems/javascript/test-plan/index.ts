import { classifyPath } from '../../../core/domain/files/paths.ts';
import type { Evidence, Step, TestCommand } from '../../../core/image/recipe.ts';
import { foldersAbove, readText, type Tree } from '../../../core/util/tree.ts';
import { SOURCE } from '../files.ts';
import { workspacesFor } from '../workspace.ts';
import { configuredCall } from './default-call.ts';
import { withFallbacks } from './fallbacks.ts';
import { optionalBuildSteps } from './optional-build.ts';
import { planPackage, reachesTouched } from './package-plan.ts';
import { ownersOf, type Project, readPackages } from './packages.ts';
import { type PackagePlan, planOfCall } from './script-plan.ts';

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
const MAX_READ = 200;
const NOT_A_LIBRARY = /(^|\/)(examples?|docs?|website|demos?|benchmarks?|e2e|playgrounds?)(\/|$)/;

function unique<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function isOwn(folder: string): boolean {
  return folder !== '.' && !NOT_A_LIBRARY.test(folder) && classifyPath(`${folder}/package.json`) !== 'test';
}

async function readScripts(tree: Tree, paths: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const path of paths.filter((each) => SOURCE.test(each) || each.endsWith('.coffee')).slice(0, MAX_READ)) {
    const text = await readText(tree, path);
    if (text !== undefined) texts.set(path, text);
  }
  return texts;
}

/** For tests that the root's runner may leave out: their packages' own plans, and runners that are configured beside them. */
function nearerPlans(project: Project, owners: string[]): TestPlan[] {
  const ofPackages = owners.filter(isOwn).flatMap((folder) => planPackage(project, folder) ?? []);
  return [...ofPackages.filter(({ isExplicit }) => isExplicit), ...configuredPlans(project)];
}

/** For folders that are no package but configure a runner, as the projects of nx do. */
function configuredPlans(project: Project): PackagePlan[] {
  const folders = unique(project.testFiles.flatMap(foldersAbove)).filter(
    (folder) => isOwn(folder) && !project.packages.has(folder),
  );
  return folders
    .flatMap((folder) => configuredCall(project, folder) ?? [])
    .map(({ test, source }) => planOfCall(test, source));
}

/**
 * Finds the direct calls of a project's test runners: the root's if it has one, else those of the packages that own the
 * touched tests and, unless `touchedOnly`, of the others in their workspace. `tree` is the base commit, which may lack some of `testFiles`.
 */
export async function deriveTestPlan(input: {
  tree: Tree;
  /** Has the touched tests as the pull request leaves them. */
  merged?: Tree;
  testFiles: string[];
  touchedOnly?: boolean;
}): Promise<TestPlan | undefined> {
  const { tree, testFiles } = input;
  const packages = await readPackages(tree);
  const texts = await readScripts(input.merged ?? tree, testFiles);
  const project = { packages, paths: [...new Set([...tree.paths, ...testFiles])], testFiles, texts };
  const planOf = (folder: string) => planPackage(project, folder);

  const owners = unique(testFiles.flatMap((file) => ownersOf(file, packages).find(planOf) ?? []));
  const ofRoot = planOf('.');
  // A configuration beside the tests says more than a runner that the root merely depends on.
  const beside = configuredPlans(project)[0];
  const root = beside && !ofRoot?.isExplicit && owners.every((owner) => owner === '.') ? beside : ofRoot;
  // A runner that is only a dependency of the root is usually there for the packages to call.
  const rootRuns =
    root && ((root.isExplicit && reachesTouched(root, project)) || owners.every((owner) => owner === '.'));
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
  const plans = rootRuns
    ? [withFallbacks(root, project, nearerPlans(project, owners))]
    : folders.flatMap((folder) => planOf(folder) ?? []);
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
