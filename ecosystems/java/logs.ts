// What Maven and Gradle print when a build lacks something.
import { WORKDIR } from '../../core/image/recipe.ts';
import { captures, unique } from '../../core/util/text.ts';

export interface Artifact {
  group: string;
  name: string;
  extension: string;
  classifier?: string;
  version: string;
}

export const REGISTRY_ERROR =
  /status code: (429|5\d\d)|Received status code (429|5\d\d)|Connection reset|Read timed out/;

const PART = String.raw`\w[\w.+-]*`;
const UNRESOLVED = new RegExp(
  String.raw`(?:find artifact|be resolved:|\(absent\),|Failure to find) (${PART}(?::${PART}){3,4})`,
  'g',
);
/** Without these plugins there would be nothing to test. */
const ESSENTIAL = /compiler|surefire|maven-resources|kotlin|scala|gmaven|groovy|build-helper|maven-jar/;

export function missingArtifacts(log: string): Artifact[] {
  const errors = log.match(/^\[(ERROR|FATAL)\].*/gm)?.join('\n');
  return captures(errors, UNRESOLVED).map((coordinates) => {
    const [group = '', name = '', extension = '', ...rest] = coordinates.split(':');
    return { group, name, extension, classifier: rest.length > 1 ? rest[0] : undefined, version: rest.at(-1) ?? '' };
  });
}

/** The goal at which Maven stopped, if tests may do without its plugin. */
export function failedGoal(log: string): { plugin: Artifact; goal: string } | undefined {
  const plugin = `(?<group>${PART}):(?<name>${PART}):(?<version>${PART})`;
  const failed = new RegExp(`Failed to execute goal ${plugin}:(?<goal>${PART})`).exec(log);
  const unknown = new RegExp(`Could not find goal '(?<goal>${PART})' in plugin ${plugin}`).exec(log);
  const { group = '', name = '', version = '', goal } = (failed ?? unknown)?.groups ?? {};
  return goal && !ESSENTIAL.test(name) ? { plugin: { group, name, version, extension: 'jar' }, goal } : undefined;
}

/** The Gradle tasks that failed, and that compile nothing. */
export function failedTasks(log: string): string[] {
  return captures(log, /Execution failed for task '(:[\w:.-]+)'/g).filter(
    (path) => !/:(compile|kapt|process\w*Resources|taskmill|test$|jar$|jvmTest$)\w*$/.test(path),
  );
}

/** The line of a Gradle script at which configuring stopped. */
export function failedLine(log: string): { path: string; line: number } | undefined {
  const [, path, line] = /^\* Where:\n(?:Build file|Settings file|Script) '(.+)' line: (\d+)/m.exec(log) ?? [];
  return path && !log.includes('Execution failed for task') ? { path, line: Number(line) } : undefined;
}

/** The names under which Gradle's scripts may declare what it did not find: `group:name`, or a plugin's id. */
export function unresolvedNames(log: string): string[] {
  const found = [
    ...log.matchAll(/Could not find ([\w.-]+:[\w.-]+):[^]*?Required by:\s+.*?(?: > ([\w.-]+:[\w.-]+):.*)?$/gm),
  ];
  return unique(found.map(([, name = '', declared = name]) => declared.replace(/:.*\.gradle\.plugin$/, '')));
}

/** The JDK that an error of the compiler or the JVM asks for. */
export function wantedJdk(log: string): string | undefined {
  const level =
    /(?:invalid (?:target|source) release: |release version |requires (?:at least )?JVM (?:runtime version )?)(?:1\.)?(9|\d\d)\b/.exec(
      log,
    )?.[1];
  const asked = /\b(?:jdk|java) ?(9|\d\d)\+? or (?:later|newer|higher|above)/i.exec(
    log.slice(log.lastIndexOf('BUILD FAIL')),
  )?.[1];
  const format = /(?:\(class file version|class file has wrong version) (\d\d)\.0/.exec(log)?.[1];
  const isTooOld =
    /option (1\.)?[2-7] is no longer supported|release version [5-7] not supported|package (javax\.xml\.(bind|ws)|sun\.\w+) does not exist|com\.sun:tools/;
  return level ?? asked ?? (format ? String(Number(format) - 44) : isTooOld.test(log) ? '8' : undefined);
}

/** The test sources that import JavaFX, which Oracle's JDK 8 had and conda-forge's has not. */
export function testsThatNeedJavaFx(log: string): string[] {
  const error = String.raw`${WORKDIR}/((?:[\w.-]+/)*src/test/[\w/.-]+\.java):.* package javafx\.[\w.]+ does not exist`;
  return captures(log, new RegExp(error, 'g'));
}
