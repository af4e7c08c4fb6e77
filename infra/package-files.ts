import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package finds itself by name, which works from the sources, from dist/ and when installed.
const root = dirname(createRequire(import.meta.url).resolve('taskmill/package.json'));

export function packageFile(...segments: string[]): string {
  return join(root, ...segments);
}
