runsIn:
  npm: { packages: 'typescript@2.9.2', before: '2019-01-01' }
  command: { runner: tsc, argv: [tsc, --noEmit], targets: [test-d/*.ts] }
version: node -p "'typescript ' + require('./node_modules/typescript/package.json').version"
files:
  package.json: |
    {}
  index.d.ts: |
    export function twice(n: Undeclared): number;
  test-d/right.test-d.ts: |
    import { twice } from '..';

    twice(2);
  test-d/wrong.test-d.ts: |
    import { twice } from '..';

    twice('2');
expected:
  test-d/right.test-d.ts: clean
  test-d/right.test-d.ts > type-checks: fail
  test-d/wrong.test-d.ts: clean
  test-d/wrong.test-d.ts > type-checks: fail
