import { basename, dirname } from 'node:path';
import { glob } from 'tinyglobby';
import { classifyPath } from '../../../core/domain/files/paths.ts';
import type { Plan, Project } from '../../../ecosystems/ecosystem.ts';
import type { Example } from '../../../ecosystems/shared/example.ts';
import { packageFile } from '../../../infra/package-files.ts';
import { planOf, projectOf } from '../projects.ts';

export interface FoundExample extends Example {
  /** The name of the folder in `ecosystems/` that holds it. */
  ecosystem: string;
}

async function examplesIn(file: string): Promise<[string, FoundExample][]> {
  const module = (await import(file)) as { EXAMPLES: Record<string, Example> };
  const ecosystem = basename(dirname(file));
  return Object.entries(module.EXAMPLES).map(([name, example]) => [name, { ...example, ecosystem }]);
}

const files = await glob('ecosystems/*/*examples.ts', { cwd: packageFile(), absolute: true });

/** The examples of every ecosystem, by name. `npm test` builds a few, and `npm run test:examples` all. */
export const EXAMPLES = (await Promise.all(files.sort().map(examplesIn))).flat();

export const EXAMPLES_DATE = '2024-03-01T00:00:00.000Z';

export function projectOfExample({ files, change }: Example): Project {
  const testFiles = Object.keys(change).filter((path) => classifyPath(path) === 'test');
  const fixFiles = Object.keys(change).filter((path) => !testFiles.includes(path));
  return projectOf(files, { fix: change, testFiles, fixFiles, date: EXAMPLES_DATE });
}

export const planOfExample = (example: Example): Promise<Plan> => planOf(projectOfExample(example));
