import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

// The package finds itself by name, which works from the sources, from dist/ and when installed.
const root = dirname(require.resolve('taskmill/package.json'));

export function packageFile(...segments: string[]): string {
  return join(root, ...segments);
}

export function packageVersion(): string {
  return (require('taskmill/package.json') as { version: string }).version;
}
