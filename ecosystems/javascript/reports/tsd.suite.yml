runsIn:
  npm: { packages: 'tsd@0.31.2', before: '2025-01-01' }
  command: { runner: tsd, argv: [tsd] }
version: node -p "'tsd ' + require('./node_modules/tsd/package.json').version"
files:
  package.json: |
    {}
  index.d.ts: |
    export function twice(n: number): number;
  test-d/right.test-d.ts: |
    import { twice } from '..';

    twice(2);
  test-d/wrong.test-d.ts: |
    import { twice } from '..';

    twice('2');
substitutes:
  node_modules/tsd/package.json: '{ "version": "0.31.2", "bin": "./dist/cli.js" }'
expected:
  test-d/right.test-d.ts: clean
  test-d/right.test-d.ts > type-checks: pass
  test-d/wrong.test-d.ts: clean
  test-d/wrong.test-d.ts > type-checks: fail
