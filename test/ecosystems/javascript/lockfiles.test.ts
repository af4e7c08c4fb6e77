import { describe, expect, test } from 'vitest';
import type { Job } from '../../../ecosystems/javascript/install/job.ts';
import { LOCK_FORMATS } from '../../../ecosystems/javascript/install/lockfiles/index.ts';

// In each, `@s/a` comes from someone's mirror and depends on `g`, which comes from git.
const MIRRORED = 'http://mirror.invalid/npm/@s/a/download/@s/a-1.2.0.tgz';
const GIT = 'git+ssh://git@example.invalid/o/g.git';
const a = { version: '1.2.0', resolved: MIRRORED, integrity: 'sha512-OLD' };

const LOCKFILES: [string, Job['manager'], string][] = [
  [
    'npm 6',
    'npm',
    JSON.stringify({
      dependencies: { '@s/a': { ...a, requires: { g: GIT }, dependencies: { g: { version: `${GIT}#1` } } } },
    }),
  ],
  [
    'npm 9',
    'npm',
    JSON.stringify({
      packages: {
        '': { version: '1.0.0' },
        'node_modules/alias': { ...a, name: '@s/a', dependencies: { g: GIT } },
        'node_modules/alias/node_modules/inner': { version: '1.0.0', inBundle: true },
        'node_modules/g': { version: '3.0.0', resolved: `${GIT}#1` },
        'node_modules/member': { resolved: 'packages/member', link: true },
        'packages/member': { version: '1.0.0' },
      },
    }),
  ],
  [
    'Yarn 1',
    'yarn',
    `# yarn lockfile v1

"@s/a@^1.0.0", "@s/a@^1.1.0":
  version "1.2.0"
  resolved "${MIRRORED}?cache=0#OLD"
  integrity sha512-OLD
  dependencies:
    g "${GIT}"

"g@${GIT}":
  version "3.0.0"
  resolved "${GIT}#1"

"member@file:member":
  version "1.0.0"
`.replaceAll('\n', '\r\n'),
  ],
  [
    'Berry',
    'berry',
    `__metadata:
  version: 8

"@s/a@npm:^1.0.0":
  version: 1.2.0
  resolution: "@s/a@npm:1.2.0::__archiveUrl=${encodeURIComponent(MIRRORED)}"
  dependencies:
    g: "${GIT}"
  checksum: 10c0/OLD

"g@${GIT}":
  version: 3.0.0
  resolution: "g@${GIT}#commit=1"

"root@workspace:.":
  version: 0.0.0-use.local
  resolution: "root@workspace:."
`,
  ],
  ...['/@s/a/1.2.0_b@1.0.0', '/@s/a@1.2.0(b@1.0.0)', "'@s/a@1.2.0'"].map((key): [string, 'pnpm', string] => [
    `pnpm, with the key ${key}`,
    'pnpm',
    `packages:

  ${key}:
    resolution: {integrity: sha512-OLD, tarball: ${MIRRORED}}
    dependencies:
      g: example.invalid/o/g/1

  example.invalid/o/g/1:
    resolution: {commit: 1, repo: git@example.invalid:o/g.git, type: git}
    name: g
    version: 3.0.0
`,
  ]),
];

describe.each(LOCKFILES)('the lockfile of %s', (_name, manager, text) => {
  const format = LOCK_FORMATS[manager];
  const unchanged = { registry: 'http://own.invalid', checksums: new Map(), releases: new Map() };

  test('gives the packages that come from elsewhere', () => {
    expect(format.entries(text)).toMatchObject([
      { name: '@s/a', version: '1.2.0' },
      { name: 'g', remote: expect.stringContaining('example.invalid') },
    ]);
  });

  test('loses its mirror, and keeps its versions and checksums', () => {
    const edited = format.edited(text, unchanged);
    expect(edited).not.toContain('mirror.invalid');
    expect(edited).toContain('OLD');
    expect(format.entries(edited)).toEqual(format.entries(text));
  });

  test('accepts a substitute', () => {
    const checksums = new Map([['@s/a@1.2.0', { integrity: 'sha512-NEW', shasum: 'NEW' }]]);
    const edited = format.edited(text, { ...unchanged, checksums });
    expect([edited.includes('OLD'), edited.includes('sha512-NEW')]).toEqual([false, manager !== 'berry']);
  });

  test('asks for a release in place of a repository', () => {
    const edited = format.edited(text, { ...unchanged, releases: new Map([['g', '3.1.0']]) });
    expect(edited).toMatch(/\bg"?:? "?(npm:)?3\.1\.0/);
    expect(edited).not.toContain(GIT);
  });
});
