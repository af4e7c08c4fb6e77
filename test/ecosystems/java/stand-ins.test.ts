import { expect, test } from 'vitest';
import { missingArtifacts, unresolvedNames } from '../../../ecosystems/java/logs.ts';
import { statementAt, without } from '../../../ecosystems/java/stand-ins/statements.ts';
import { nearestRelease } from '../../../ecosystems/java/stand-ins/versions.ts';

test.each([
  ['1.9-SNAPSHOT', '1.9'],
  ['1.9.5', '1.10.Final'],
  ['1.11', '1.10.Final'],
  ['0.1', '1.2'],
])('the release nearest to %s is %s', (wanted, release) => {
  expect(nearestRelease(wanted, ['2.0', '1.10.Final', '1.9-rc1', '1.9', '1.2'])).toBe(release);
});

test("Maven's errors name what is missing, and its warnings do not count", () => {
  const log = `[WARNING] Could not find artifact a:idle:pom:1
[ERROR] The following artifacts could not be resolved: a:b:jar:1 (absent), a:c:exe:linux-x86_64:2 (absent): Could not find artifact a:b:jar:1 in none`;
  expect(missingArtifacts(log)).toEqual([
    { group: 'a', name: 'b', extension: 'jar', version: '1' },
    { group: 'a', name: 'c', extension: 'exe', classifier: 'linux-x86_64', version: '2' },
  ]);
});

test("Gradle's errors lead to what the script declares", () => {
  const missing = (name: string, chain: string) =>
    `   > Could not find ${name}:1.0.\n     Required by:\n         project :${chain}\n`;
  const log = missing('a:direct', '') + missing('a:deep', ' > a.id:a.id.gradle.plugin:2 > a:middle:2');
  expect(unresolvedNames(log)).toEqual(['a:direct', 'a.id']);
});

const SCRIPT = `a {\n  on = true\n}\nb {\n  // don't }\n  on = true\n  text = "\${x} {"\n}\nc(1)\n  .d()\ne = 1,\n  2\n`;

test.each([
  [4, `b {\n  // don't }\n  on = true\n  text = "\${x} {"\n}`],
  [9, 'c(1)\n  .d()'],
  [11, 'e = 1,\n  2'],
])('the statement on line %i', (line, text) => {
  expect(statementAt(SCRIPT, line)?.text).toBe(text);
});

test('a statement is taken out of a patched script, and its twin stays', () => {
  const patched = `first()\n${SCRIPT}`;
  expect(without(patched, statementAt(SCRIPT, 6)!)).toBe(patched.replace('on = true\n  text', '\n  text'));
});
