import { expect, test } from 'vitest';
import { parseExclusionList } from '../../../core/domain/collections/exclusion-list.ts';
import { keysOf } from '../../../core/domain/collections/exclusions.ts';

const [TASK] = keysOf({ repo: 'acme/my-lib', number: 12 });

test.each([
  'Acme__my-lib-12',
  'acme/my-lib#12',
  'acme/my-lib #12',
  'acme/my-lib:pr-12',
  'https://github.com/acme/my-lib/pull/12/files',
  '# Held out\n\n- acme__my-lib-12  # and not acme__my-lib-13\n',
  'sep=;\nHeld-out tasks\n\nrepo;instance_id\nacme/my-lib;acme__my-lib-12\n;\n',
  '[\n  "acme__my-lib-12"\n]',
])('%j names one task, and not its repository', (text) => {
  expect(parseExclusionList(text)).toEqual([TASK]);
});

test('tasks, issues and repositories may be mixed, and a bad line is named', () => {
  const text = 'acme__my-lib-12\nhttps://github.com/acme/b/issues/3\nacme/c\n';
  expect(parseExclusionList(text)).toEqual([TASK, 'issue acme/b#3', 'repository acme/c']);
  expect(() => parseExclusionList(`${text}nonsense`)).toThrow(/line 4/i);
});
