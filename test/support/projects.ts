import type { Plan, Project } from '../../core/ecosystems/ecosystem.ts';
import type { Repair } from '../../core/ecosystems/javascript/diagnose.ts';
import { javascript } from '../../core/ecosystems/javascript/index.ts';
import { treeOf } from '../../core/tree.ts';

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
    base: treeOf(asText(base)),
    merged: treeOf(asText({ ...base, ...rest.fix })),
    testFiles: ['test/a.test.js'],
    fixFiles: ['index.js'],
    date: '2024-03-01T00:00:00.000Z',
    lastChanged: () => Promise.resolve(MANIFESTS_CHANGED),
    ...rest,
  };
}

export async function planOf(project: Project, repairs: Repair[] = []): Promise<Plan> {
  const plan = await javascript.derive(project, repairs, {});
  if (!('recipe' in plan)) throw new Error(plan.detail);
  return plan;
}
