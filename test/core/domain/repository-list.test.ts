import fc from 'fast-check';
import { expect, it } from 'vitest';
import { UsageError } from '../../../core/domain/errors.ts';
import { parseRepositoryList } from '../../../core/domain/repositories/repository-list.ts';

it.each([
  'a/one\nb/two',
  '\uFEFF# name, then stars\r\n\r\n a/one  # the first\r\n// next\r\nb/two\r\nA/ONE\r\n',
  '- https://github.com/a/one.git\r* [x] [Two](https://github.com/b/two)',
  '```text\n1. `a/one`\n2) "b/two",\n```',
  'Name\na/one\n\nb/two\nName\n',
  'Rank,Name,Description,URL\n1,a/one,"Small, ""quick""\nand neat",https://github.com/a/one\n2,b/two,A 5" disk,https://two.example/docs/start',
  'Top repositories;;\n;;\nRank; NAME ;Stars\n1; a/one ;1,5\n;;\n2;"b/two";7',
  'sep=;\n"Full name";"Stars"\n"a/one";1\n"b/two";2',
  '\tname\tstars\n\ta/one\t1\n\tb/two\t2',
  '#,Name\n#1,a/one\n# 2 is gone\n#N/A,b/two',
  '| Repo | Stars |\n| :-- | --: |\n| a/one | 1 |\n| b/two | 2 |',
  'owner,repo\na,one\nb,two',
  'Name,URL\nThe first,https://github.com/a/one\n,git@github.com:b/two.git',
])('reads %j', (text) => {
  expect(parseRepositoryList(text)).toEqual(['a/one', 'b/two']);
});

it('returns folders as they are', () => {
  const entries = ['/srv/My Repos/app', './app', './App', '../app.git', '~/app', 'a/one=some folder/one'];
  expect(parseRepositoryList([...entries, './app'].join('\n'))).toEqual(entries);
});

it.each([
  ['a/one\n\nwidgets', 'Line 3 of the repository list: "widgets" is not a repository; write owner/name'],
  ['a/one, b/two', 'Line 1 of the repository list: "a/one, b/two" is not one repository'],
  ['a/one=', '"a/one=" is not a repository'],
  ['https://me:secret@github.com/a', '"https://github.com/a" is not a repository'],
  ['a/one\na/one=./one', '"a/one=./one" names the repository of line 1 with another source'],
  ['a/one\nName\nb/two', 'Line 1 of the repository list: "a/one" is above the header'],
  ['Title\nName,Note\na/one,"x\ny"\n\n,lost', 'Line 6 of the repository list: ",lost" has no name'],
  ['Name,Stars\n#REF!,3', '"#REF!" is not a repository'],
  ['Name,URL\na/one,https://github.com/b/two', '"a/one" and "b/two" are in the same row'],
  ['Name,Note\na/one,x\nb/two,"open', 'Line 3 of the repository list: "b/two,\\"open" has a quote that is not closed'],
  ['Name,Note\na/one,"open\nb/two,"shut"', /^Line 2 .* has a quote that is not closed/],
  ['Name,Stars\n', 'The repository list is empty'],
  ['a\0/\0b\0', 'not UTF-8'],
])('refuses %j', (text, message) => {
  expect(() => parseRepositoryList(text)).toThrow(UsageError);
  expect(() => parseRepositoryList(text)).toThrow(message);
});

it('gives entries or a one-line usage error for any text', () => {
  const piece = fc.constantFrom('Name', 'URL', 'a/one', './b', ',', ';', '\t', '"', '\n', '\r', ' ', '#', '=', '|');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25, size: 'max' }), (pieces) => {
      let entries;
      try {
        entries = parseRepositoryList(pieces.join(''));
      } catch (error) {
        expect(String(error)).toMatch(/^UsageError: .*\.$/);
        return;
      }
      for (const entry of entries) expect(entry).toContain('/');
    }),
    { seed: 1, numRuns: 1000 },
  );
});
