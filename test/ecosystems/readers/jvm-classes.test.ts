import { expect, test } from 'vitest';
import { isTestClass, withCancelledTests } from '../../../ecosystems/java/readers/jvm.ts';

test.each([
  ['a.QueueTest', 'class QueueTest extends TestCase {}', true],
  ['a.Issue81', 'class Issue81 {\n  @Test\n  void parses() {}\n}', true],
  ['a.Issue82', 'class Issue82 {\n  @org.junit.Test public void parses() {}\n}', true],
  ['a.test.Fixture', '// For a @Test elsewhere.\n@TestOnly\nclass Fixture {}', false],
])('%s', (className, source, expected) => {
  expect(isTestClass(className, source)).toBe(expected);
});

test('a test that ScalaTest cancelled is skipped', () => {
  const tests = ['A queue should grow', 'A queue should shrink'].map((title) => ({
    titles: [title],
    status: 'pass' as const,
  }));
  const log = '[info] A queue\n[info] - should grow\n[info] - should shrink !!! CANCELED !!!\n';
  const [file] = withCancelledTests([{ path: 'QueueSpec.scala', status: 'clean', tests }], log);
  expect(file?.tests.map(({ status }) => status)).toEqual(['pass', 'skip']);
});
