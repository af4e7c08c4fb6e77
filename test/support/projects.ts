import { treeOf } from '../../core/util/tree.ts';
import type { Ecosystem, Plan, Project } from '../../ecosystems/ecosystem.ts';
import { chooseEcosystem } from '../../ecosystems/index.ts';
import { javascript } from '../../ecosystems/javascript/index.ts';
import { withOwnCommandIfNeeded } from '../../ecosystems/shared/watch/watcher.ts';

/** An object is written as JSON. */
export type ProjectFiles = Record<string, string | object>;

export const MANIFESTS_CHANGED = '2020-01-01T00:00:00.000Z';
export const JEST_PACKAGE = {
  name: 'lib',
  version: '1.0.0',
  scripts: { test: 'jest' },
  devDependencies: { jest: '^29' },
};

export function asText(files: ProjectFiles): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).map(([path, content]) => [
      path,
      typeof content === 'string' ? content : JSON.stringify(content),
    ]),
  );
}

export function projectOf(base: ProjectFiles, rest: Partial<Project> & { fix?: ProjectFiles } = {}): Project {
  return {
    name: 'example/lib',
    base: treeOf(asText(base)),
    merged: treeOf(asText({ ...base, ...rest.fix })),
    testFiles: ['test/a.test.js'],
    fixFiles: ['index.js'],
    date: '2024-03-01T00:00:00.000Z',
    lastChanged: () => Promise.resolve(MANIFESTS_CHANGED),
    grep: (pattern, suffix) =>
      Promise.resolve(
        Object.entries(asText(base))
          .filter(([path]) => path.endsWith(suffix))
          .flatMap(([path, text]) =>
            text.split('\n').flatMap((line) => (new RegExp(pattern).test(line) ? { path, line } : [])),
          ),
      ),
    lastTag: () => Promise.resolve(undefined),
    submodules: { present: [], missing: [] },
    ...rest,
  };
}

export async function planOf(project: Project, repairs: string[] = []): Promise<Plan> {
  const ecosystem: Ecosystem = chooseEcosystem(project) ?? javascript;
  const plan = await (await withOwnCommandIfNeeded(ecosystem, project)).derive(project, repairs, {});
  if (!('recipe' in plan)) throw new Error(plan.detail);
  return plan;
}

/** The content of a file that a plan's dependency layer is given. */
export function stagedText({ recipe, contents }: Plan, name: string): string {
  return contents[recipe.dependencies.files.findIndex(({ path }) => path.endsWith(name))]?.toString() ?? '';
}
