// Which packages of a monorepo the tests need.
import { isUnder } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { dependenciesOf } from './manifest.ts';
import type { TestPlan } from './test-plan/index.ts';
import { localDependencies, type Workspace } from './workspace.ts';

const NOT_A_LIBRARY =
  /(^|\/)(examples?|docs?|documentation|website|site|www|demos?|bench(marks?)?|playgrounds?|storybook|templates?)(\/|$)/;

/** The members that no test needs. Their dependencies, often a whole web framework, are not installed. */
export function unneededMembers(
  { root, manifests }: Workspace,
  plan: TestPlan,
  { testFiles, fixFiles }: Project,
): string[] {
  // A build at the root may well build every member.
  if (plan.build.some(({ cwd }) => cwd === root)) return [];
  const folders = [...manifests.keys()];
  const places = [...testFiles, ...fixFiles, ...[...plan.tests, ...plan.build].map(({ cwd }) => cwd)];
  const rootRuns = plan.tests.some(({ cwd }) => isUnder(root, cwd));
  const needed = new Set(
    folders.filter(
      (folder) =>
        folder === root || places.some((path) => isUnder(path, folder)) || (rootRuns && !NOT_A_LIBRARY.test(folder)),
    ),
  );
  // Iterating a Set also visits what is added on the way.
  for (const folder of needed) {
    const manifest = manifests.get(folder) ?? {};
    const names = new Set([
      ...dependenciesOf(manifest).map(([name]) => name),
      ...Object.keys(manifest.peerDependencies ?? {}),
    ]);
    const paths = localDependencies(folder, manifest);
    for (const [other, { name = '' }] of manifests) if (names.has(name) || paths.includes(other)) needed.add(other);
  }
  return folders.filter((folder) => !needed.has(folder));
}
