import type { Example } from '../shared/example.ts';

const source = (body: string) =>
  `package lib;\n\npublic class Numbers {\n  public static int twice(int n) { return ${body}; }\n}\n`;

const testOf = (annotation: string, ...numbers: number[]) => `package lib;

public class NumbersTest {
${numbers.map((n) => `  @${annotation} public void of${n}() { if (Numbers.twice(${n}) != ${2 * n}) throw new AssertionError(); }`).join('\n')}
}
`;

function example(module: string, annotation: string, files: Example['files'], suffix = ''): Example {
  const main = `${module}src/main/java/lib/Numbers.java`;
  const test = `${module}src/test/java/lib/NumbersTest.java`;
  return {
    language: 'java',
    files: { ...files, [main]: source('n + 2'), [test]: testOf(annotation, 2) },
    change: { [main]: source('n * 2'), [test]: testOf(annotation, 2, 3) },
    failToPass: [`${test} > of3${suffix}`],
    passToPass: [`${test} > of2${suffix}`],
  };
}

function coordinates(text: string): string {
  const [group = '', artifact = '', version = ''] = text.split(':');
  return `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
}

const dependency = (text: string) => `<dependency>${coordinates(text)}</dependency>`;

export const pom = (artifact: string, body: string) => `<project>
  <modelVersion>4.0.0</modelVersion>
  ${coordinates(`example:${artifact}:1.0-SNAPSHOT`)}
  <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
  ${body}
</project>
`;

export const needing = (...names: string[]) => `<dependencies>${names.map(dependency).join('')}</dependencies>`;
const JUPITER = 'org.junit.jupiter:junit-jupiter:5.10.1';

export const EXAMPLES: Record<string, Example> = {
  'maven-modules': example('numbers/', 'org.junit.jupiter.api.Test', {
    'pom.xml': pom(
      'all',
      '<packaging>pom</packaging><modules><module>words</module><module>numbers</module></modules>',
    ),
    'words/pom.xml': pom('words', ''),
    'words/src/main/java/lib/Words.java': 'package lib;\n\npublic class Words {}\n',
    'numbers/pom.xml': pom('numbers', needing('example:words:1.0-SNAPSHOT', JUPITER)),
  }),
  // The new test does not compile without the fix, and so hides the old one. No registry has the snapshot.
  'maven-junit4': {
    language: 'java',
    files: {
      'pom.xml': pom('numbers', needing('junit:junit:4.13.3-SNAPSHOT')),
      'src/main/java/lib/Numbers.java': source('n * 2'),
      'src/test/java/lib/NumbersTest.java': testOf('org.junit.Test', 2),
    },
    change: {
      'src/main/java/lib/Words.java': source('n * 2').replace('Numbers', 'Words'),
      'src/test/java/lib/WordsTest.java': testOf('org.junit.Test', 3).replaceAll('Numbers', 'Words'),
    },
    failToPass: ['src/test/java/lib/WordsTest.java > of3'],
    passToPass: ['src/test/java/lib/NumbersTest.java > of2'],
    repairs: ['repair release junit:junit:4.13.3-SNAPSHOT, after package-not-found'],
  },
  'maven-testng': {
    ...example('', 'org.testng.annotations.Test', {
      'pom.xml': pom('numbers', needing('org.testng:testng:7.5.1')),
    }),
    isBuiltByDefault: true,
  },
  gradle: example(
    'numbers/',
    'org.junit.jupiter.api.Test',
    {
      'settings.gradle': "include 'numbers'\n",
      'numbers/build.gradle': `plugins { id 'java' }
repositories { mavenCentral() }
dependencies { testImplementation '${JUPITER}' }
test { useJUnitPlatform() }
`,
    },
    '()',
  ),
};
