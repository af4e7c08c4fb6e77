import type { Plan } from '../../../core/ecosystems/ecosystem.ts';
import { classifyPath } from '../../../core/paths.ts';
import { planOf, projectOf } from '../projects.ts';
import { C } from './c.ts';
import type { Example } from './example.ts';
import { GO } from './go.ts';
import { JAVA } from './java.ts';
import { PYTHON } from './python.ts';
import { RUST } from './rust.ts';

/** The first of each language is built by `npm test`, and all by `npm run test:examples`. */
export const EXAMPLES: [name: string, example: Example][] = Object.entries({
  ...RUST,
  ...JAVA,
  ...GO,
  ...PYTHON,
  ...C,
});

export const EXAMPLES_DATE = '2024-03-01T00:00:00.000Z';

export function planOfExample({ files, change }: Example): Promise<Plan> {
  const testFiles = Object.keys(change).filter((path) => classifyPath(path) === 'test');
  const fixFiles = Object.keys(change).filter((path) => !testFiles.includes(path));
  return planOf(projectOf(files, { fix: change, testFiles, fixFiles, date: EXAMPLES_DATE }));
}
