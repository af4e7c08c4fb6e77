import { doubling, each, type Example } from '../shared/example.ts';

function example(library: string, suite: string): Example {
  return doubling({
    language: 'scala',
    files: {
      'project/build.properties': 'sbt.version=1.9.9\n',
      'build.sbt': `ThisBuild / scalaVersion := "2.13.13"
lazy val numbers = project.settings(libraryDependencies += ${library} % Test)
`,
    },
    source: {
      path: 'numbers/src/main/scala/Numbers.scala',
      text: (body) => `package lib\nobject Numbers { def twice(n: Int) = ${body} }\n`,
    },
    tests: {
      path: 'numbers/src/test/scala/Suites.scala',
      text: (numbers) => `package lib
package checks

final class NumbersSuite extends ${suite} {
${each(numbers, (n) => `  test("of ${n}") { assert(Numbers.twice(${n}) == ${2 * n}) }`)}
}
`,
    },
    id: (n) => `of ${n}`,
  });
}

export const EXAMPLES: Record<string, Example> = {
  munit: example('"org.scalameta" %% "munit" % "0.7.29"', 'munit.FunSuite'),
  scalatest: example('"org.scalatest" %% "scalatest-funsuite" % "3.2.18"', 'org.scalatest.funsuite.AnyFunSuite'),
};
