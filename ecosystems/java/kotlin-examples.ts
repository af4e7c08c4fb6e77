import { doubling, each, type Example } from '../shared/example.ts';
import { needing, pom } from './examples.ts';

const source = (body: string) => `package lib\n\nfun twice(n: Int) = ${body}\n`;

export const EXAMPLES: Record<string, Example> = {
  // The class is not named after its file.
  'kotlin-gradle': doubling({
    language: 'kotlin',
    files: {
      'settings.gradle.kts': 'rootProject.name = "numbers"\n',
      'build.gradle.kts': `plugins { kotlin("jvm") version "1.9.22" }
repositories { mavenCentral() }
dependencies { testImplementation("io.kotest:kotest-runner-junit5:5.8.0") }
tasks.test { useJUnitPlatform() }
`,
    },
    source: { path: 'src/main/kotlin/Numbers.kt', text: source },
    tests: {
      path: 'src/test/kotlin/Specs.kt',
      text: (numbers) => `package lib

class NumbersSpec : io.kotest.core.spec.style.StringSpec({
${each(numbers, (n) => `  "of ${n}" { check(twice(${n}) == ${2 * n}) }`)}
})
`,
    },
    id: (n) => `of ${n}`,
  }),
  'kotlin-maven': doubling({
    language: 'kotlin',
    files: {
      'pom.xml': pom(
        'numbers',
        `${needing('org.jetbrains.kotlin:kotlin-stdlib:1.9.22', 'junit:junit:4.13.2')}
  <build><sourceDirectory>src/main/kotlin</sourceDirectory><testSourceDirectory>src/test/kotlin</testSourceDirectory>
  <plugins><plugin>
    <groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-maven-plugin</artifactId><version>1.9.22</version>
    <extensions>true</extensions>
  </plugin></plugins></build>`,
      ),
    },
    source: { path: 'src/main/kotlin/Numbers.kt', text: source },
    tests: {
      path: 'src/test/kotlin/NumbersTest.kt',
      text: (numbers) => `package lib

class NumbersTest {
${each(numbers, (n) => `  @org.junit.Test fun \`of ${n}\`() = check(twice(${n}) == ${2 * n})`)}
}
`,
    },
    id: (n) => `of ${n}`,
  }),
};
