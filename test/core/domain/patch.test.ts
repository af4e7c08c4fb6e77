import { expect, test } from 'vitest';
import { filePatches, splitPatch } from '../../../core/domain/changes/patch.ts';

const diffOf = (path: string, hunk: string) =>
  `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunk}\n`;
const fileOf = (path: string, hunk: string) => ({ path, diff: Buffer.from(diffOf(path, hunk)) });

test('a diff inside a changed file, even after a carriage return, starts no new file', () => {
  const first = diffOf('a.patch', '@@ -0,0 +1 @@\n+diff --git a/x b/x\rdiff --git a/y b/y');
  const second = diffOf('b.js', '@@ -0,0 +1 @@\n+b');
  const files = filePatches(Buffer.from(first + second), ['a.patch', 'b.js']);
  expect(files.map(({ diff }) => diff.toString())).toEqual([first, second]);
});

test('a file that changes its type keeps both of its sections', () => {
  const both = diffOf('link', '@@ -1 +0,0 @@\n-text') + diffOf('link', '@@ -0,0 +1 @@\n+target');
  expect(filePatches(Buffer.from(both), ['link'])).toEqual([{ path: 'link', diff: Buffer.from(both) }]);
});

test('a fix has the same fingerprint wherever it lands, whatever its tests and changelog say', () => {
  const fingerprintOf = (hunk: string, note: string) =>
    splitPatch([
      fileOf('src/a.js', hunk),
      fileOf('CHANGELOG.md', `@@ -0,0 +1 @@\n+${note}`),
      fileOf('test/a.js', `@@ -0,0 +1 @@\n+${note}`),
    ]).fingerprint;
  const original = fingerprintOf('@@ -1,2 +1,2 @@\n before\n-old\n+new', '1.0.1');
  expect(fingerprintOf('@@ -40,2 +40,2 @@\n elsewhere\n-old\n+new', '2.0.1')).toBe(original);
  expect(fingerprintOf('@@ -1,2 +1,2 @@\n before\n-old\n+other', '1.0.1')).not.toBe(original);
});
