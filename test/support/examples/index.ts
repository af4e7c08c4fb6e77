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
