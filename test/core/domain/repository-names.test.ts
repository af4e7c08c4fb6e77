import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseRepositoryName } from '../../../core/domain/repositories/repository-names.ts';

const SPELLINGS = [
  '%',
  ' %/ ',
  '%.git',
  'github:%',
  'github.com/%',
  'www.github.com/%/',
  'HTTP://WWW.GITHUB.COM/%',
  'https://github.com/%.git/',
  'https://github.com/%/tree/main/src',
  'https://github.com/%?tab=readme#usage',
  'https://me:secret@github.com/%',
  'git+https://github.com/%.git',
  'git://github.com/%.git',
  'git@github.com:%.git',
  'ssh://git@ssh.github.com:443/%.git',
  'git+ssh://git@github.com:%.git',
  'https://api.github.com/repos/%',
  'https://git.example:8443/%/pull/3',
  'git@git.example:%',
];

it.each(SPELLINGS)('reads any legal name from "%s"', (spelling) => {
  const name = fc.stringMatching(/^[A-Za-z][\w-]{0,20}\/\.?[\w-]{1,20}(\.js)?$/);
  fc.assert(
    fc.property(name, (expected) => {
      expect(parseRepositoryName(spelling.replace('%', expected))).toBe(expected);
    }),
    { seed: 1 },
  );
});

it.each([
  '',
  'acme',
  'acme/',
  '/acme/app',
  './app',
  '../app',
  'acme/.',
  'acme/..',
  'acme/...git',
  'acme/app/src',
  '-acme/app',
  'acme/my app',
  'acme/äpp',
  'acme/app#3',
  '@acme/app',
  `${'a'.repeat(40)}/app`,
  `acme/${'a'.repeat(101)}`,
  'github.com/acme',
  'https://github.com/acme/app/../other',
  'https://github.com/orgs/acme',
  'https://gist.github.com/acme/123',
  'https://gitlab.com/acme/app',
  'file:///acme/app',
])('refuses %j', (text) => {
  expect(parseRepositoryName(text)).toBeUndefined();
});
