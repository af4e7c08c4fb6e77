import { doubling, each, type Example } from '../shared/example.ts';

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
const plugin = (name: string, goal: string, configuration = '', phase = 'validate') =>
  `<plugin>${coordinates(name)}<configuration>${configuration}</configuration><executions><execution><phase>${phase}</phase><goals><goal>${goal}</goal></goals></execution></executions></plugin>`;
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
    hasStandIns: true,
    repairs: ['repair stand-ins, after package-not-found'],
  },
  'maven-testng': {
    ...example('', 'org.testng.annotations.Test', {
      'pom.xml': pom('numbers', needing('org.testng:testng:7.5.1')),
    }),
    isBuiltByDefault: true,
  },
  // A plugin rewrites a compiled class, and fails if that was done before.
  'maven-rewriting': example('', 'org.junit.Test', {
    'pom.xml': pom(
      'numbers',
      `${needing('junit:junit:4.13.2')}<build><plugins>
    ${plugin('org.codehaus.mojo:exec-maven-plugin:3.1.0', 'exec', '<executable>sh</executable><commandlineArgs>mark.sh</commandlineArgs>', 'process-classes')}
  </plugins></build>`,
    ),
    'mark.sh':
      'class=target/classes/lib/Words.class\ntest -e $class || exit 0\n! grep -q marked $class && echo marked >> $class\n',
    'src/main/java/lib/Words.java': 'package lib;\n\npublic class Words {}\n',
  }),
  // A tool among the tests was written for a JDK with JavaFX.
  'maven-javafx': {
    ...example('', 'org.junit.Test', {
      'pom.xml': pom('numbers', needing('junit:junit:4.13.2')),
      'src/test/java/lib/Viewer.java':
        'package lib;\n\nabstract class Viewer extends javafx.application.Application {}\n',
    }),
    repairs: ['repair without-test src/test/java/lib/Viewer.java, after compile-error'],
  },
  // No registry has the parent or the first plugin, and the second fails. The touched test is one of Failsafe's.
  'maven-stand-ins': {
    language: 'java',
    files: {
      'pom.xml': pom(
        'numbers',
        `<parent>${coordinates('example:company:3')}</parent>${needing('junit:junit:4.13.2')}<build><plugins>
    ${plugin('example:style-maven-plugin:1.0', 'check')}
    ${plugin('org.codehaus.mojo:exec-maven-plugin:3.0.9', 'exec', '<executable>false</executable>')}
  </plugins></build>`,
      ),
      'src/main/java/lib/Numbers.java': source('n + 2'),
      'src/test/java/lib/NumbersTest.java': testOf('org.junit.Test', 2),
    },
    change: {
      'src/main/java/lib/Numbers.java': source('n * 2'),
      'src/test/java/lib/NumbersIT.java': testOf('org.junit.Test', 3).replace('NumbersTest', 'NumbersIT'),
    },
    failToPass: ['src/test/java/lib/NumbersIT.java > of3'],
    passToPass: ['src/test/java/lib/NumbersTest.java > of2'],
    hasStandIns: true,
    repairs: ['repair stand-ins, after package-not-found'],
  },
  // No repository has the plugin, and the tests are Spock's.
  'gradle-plugins': doubling({
    language: 'java',
    files: {
      'build.gradle': `plugins {
  id 'groovy'
  id 'example.style' version '1.0'
}
repositories { jcenter() }
java { toolchain { languageVersion = JavaLanguageVersion.of(16) } }
style {
  indent = '{'
}
check.dependsOn styleCheck
dependencies { testImplementation 'org.spockframework:spock-core:2.3-groovy-3.0' }
test { useJUnitPlatform() }
`,
    },
    source: { path: 'src/main/java/lib/Numbers.java', text: source },
    tests: {
      path: 'src/test/groovy/lib/resources/NumbersSpec.groovy',
      text: (numbers) =>
        `package lib.resources\n\nclass NumbersSpec extends spock.lang.Specification {\n${each(numbers, (n) => `  def 'of ${n}'() { expect: lib.Numbers.twice(${n}) == ${2 * n} }`)}\n}\n`,
    },
    id: (n) => `of ${n}`,
    hasStandIns: true,
    repairs: ['repair stand-ins, after package-not-found'],
  }),
  ant: doubling({
    language: 'java',
    files: {
      'ivy.xml': `<ivy-module version="2.0"><info organisation="example" module="numbers"/>
  <dependencies><dependency org="junit" name="junit" rev="4.12" conf="default"/></dependencies>
</ivy-module>
`,
      'build.xml': '<project name="numbers"><import file="ant/compile.xml"/></project>\n',
      'ant/compile.xml': `<project name="compile" xmlns:ivy="antlib:org.apache.ivy.ant">
  <property name="classes" value="build/classes"/>
  <target name="compile">
    <ivy:retrieve/>
    <mkdir dir="\${classes}"/>
    <javac srcdir="src" destdir="\${classes}" source="1.5" target="1.5"/>
  </target>
</project>
`,
    },
    source: { path: 'src/lib/Numbers.java', text: source },
    tests: { path: 'test/lib/NumbersTest.java', text: (numbers) => testOf('org.junit.Test', ...numbers) },
    id: (n) => `of${n}`,
  }),
  // Its tests need helpers from another folder, and a property that only its own `junit` task sets.
  'ant-own-set-up': doubling({
    language: 'java',
    files: {
      'build.xml': `<project name="numbers">
  <path id="tests"><pathelement location="out"/><fileset dir="/usr/share/java" includes="junit4.jar,hamcrest.jar"/></path>
  <target name="compile"><mkdir dir="out"/><javac srcdir="src" destdir="out"/></target>
  <target name="test" depends="unit"/>
  <target name="unit" depends="compile">
    <javac srcdir="helpers:test" destdir="out" classpathref="tests"/>
    <junit haltonfailure="yes"><classpath refid="tests"/><sysproperty key="factor" value="2"/><test name="lib.NumbersTest"/></junit>
  </target>
</project>
`,
      'helpers/lib/Setting.java':
        'package lib;\n\nclass Setting { static int factor = Integer.getInteger("factor"); }\n',
    },
    source: { path: 'src/lib/Numbers.java', text: source },
    tests: {
      path: 'test/lib/NumbersTest.java',
      text: (numbers) => testOf('org.junit.Test', ...numbers).replace('!= 4', '!= 2 * Setting.factor'),
    },
    id: (n) => `of${n}`,
    repairs: ['repair own-test-set-up, after compile-error'],
  }),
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
