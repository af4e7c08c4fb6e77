import { expect, test } from 'vitest';
import { needing, pom } from '../../ecosystems/java/examples.ts';
import { useOneTask } from '../support/one-task.ts';
import { inImage } from '../support/services.ts';

const collect = useOneTask();

test('a Java library finds no later release of itself in a jar that its build fetches', async () => {
  const folder = 'java/org/apache/commons/csv';
  const source = (body: string) =>
    `package org.apache.commons.csv;\npublic class CSVFormat { public static int twice(int n) { return ${body}; } }\n`;
  const testOfTwice = (n: number) =>
    `package org.apache.commons.csv;\npublic class TwiceTest { @org.junit.Test public void twice() { org.junit.Assert.assertEquals(${2 * n}, CSVFormat.twice(${n})); } }\n`;
  const base = {
    'pom.xml': pom('lib', needing('junit:junit:4.13.2', 'org.apache.commons:commons-csv:1.10.0')),
    [`src/main/${folder}/CSVFormat.java`]: source('n + 2'),
    [`src/test/${folder}/TwiceTest.java`]: testOfTwice(2),
  };
  const change = {
    [`src/main/${folder}/CSVFormat.java`]: source('n * 2'),
    [`src/test/${folder}/TwiceTest.java`]: testOfTwice(3),
  };
  const { ending, image } = await collect(base, change);
  expect(ending).toBe('accepted');
  const classes = await inImage(image, 'jar tf $(find /root/.m2 -name "commons-csv*.jar") | grep "csv/.*class$"');
  expect(classes).toBe('org/apache/commons/csv/CSVFormat.class\n');
});
