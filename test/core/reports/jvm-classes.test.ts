import { expect, test } from 'vitest';
import { isTestClass } from '../../../core/reports/jvm.ts';

test.each([
  ['a.QueueTest', 'class QueueTest extends TestCase {}', true],
  ['a.Issue81', 'class Issue81 {\n  @Test\n  void parses() {}\n}', true],
  ['a.Issue82', 'class Issue82 {\n  @org.junit.Test public void parses() {}\n}', true],
  ['a.test.Fixture', '// For a @Test elsewhere.\n@TestOnly\nclass Fixture {}', false],
])('%s', (className, source, expected) => {
  expect(isTestClass(className, source)).toBe(expected);
});
