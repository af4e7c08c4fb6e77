import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newLines } from '../../cli/output/follow.ts';

const logOf = (lines: string[], kept = lines.length, key = 'a') => ({
  ...{ key, title: `step ${key}`, seconds: 1, lineCount: lines.length },
  text: lines
    .slice(lines.length - kept)
    .map((line) => `${line}\n`)
    .join(''),
});

test('each line is printed once, however the reads fall and the lines repeat', () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.constantFrom('', 'x', 'y')), { minLength: 1 }), (batches) => {
      const logs = batches.map((_, i) => logOf(batches.slice(0, i + 1).flat()));
      expect(logs.flatMap((log, i) => newLines(logs[i - 1], log))).toEqual(['==== step a', ...batches.flat()]);
    }),
    { seed: 1 },
  );
});

test('lines that were not kept are counted, another step starts afresh, and a log cannot steer the terminal', () => {
  expect(newLines(logOf(['1']), logOf(['1', '2', '3', '4'], 1))).toEqual(['[2 lines left out]', '4']);
  expect(newLines(logOf(['1', '2']), logOf(['a\u001b[2J\rb'], 1, 'b'))).toEqual(['==== step b', 'a\uFFFDb']);
});
