import { REGISTRIES } from '../../core/image/network/network.ts';
import type { Recipe, Step } from '../../core/image/recipe.ts';
import { captures } from '../../core/util/text.ts';
import { readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { versionsInCi } from '../shared/ci/versions.ts';
import { withNewLines } from '../shared/new-lines.ts';
import { step } from '../shared/plan.ts';
import { atLeast, compareVersions, lineFor, lineOn, type Choice, type ReleaseLines } from '../shared/release-lines.ts';

/** The long-term lines, by the time that most builds ran on each. */
export const LINES: ReleaseLines = [
  { version: '8', released: '2014-03-18' },
  { version: '11', released: '2020-01-01' },
  { version: '17', released: '2023-01-01' },
  { version: '21', released: '2025-01-01' },
  { version: '25', released: '2027-01-01' },
];

/** A line counts as the usual one only long after its release, so the table's own dates do not say when to ask. */
export async function jdkLines(project: Project): Promise<ReleaseLines> {
  const table = [{ version: '25', released: '2025-09-16' }];
  const isUsable = (line: string) => Number(line) % 4 === 1;
  return [...LINES, ...(await withNewLines(project, table, { name: 'openjdk', daysToNext: 700, isUsable })).slice(1)];
}

/** The newest JDK that still compiles for an old language level. */
const LAST_FOR_LEVEL: Record<string, string | undefined> = { 2: '8', 3: '8', 4: '8', 5: '8', 6: '11', 7: '17' };

const LEVEL =
  /(?:<(?:[\w.-]*[.-])?(?:source|target|release|java\.version|javaVersion|jdk\.version)>|Compatibility\s*=\s*(?:JavaVersion\.VERSION_|["'])?|JavaLanguageVersion\.of\(|jvmToolchain\(|\s(?:source|target)=")\s*(?:1[._])?(\d+)/g;

/** `buildFiles` are by path. */
export async function chooseJdk(
  { base, date }: Project,
  buildFiles: Map<string, string>,
  lines = LINES,
): Promise<Choice> {
  const current = lineOn(LINES, date);
  const named = [
    { version: (await readText(base, '.java-version')) ?? '', source: '.java-version' },
    ...(await versionsInCi(base, /^(java|jdk)([-_]versions?)?$/i)),
  ];
  const tested = named
    .flatMap(({ version, source }) => {
      const major = /(?:1\.)?(\d+)/.exec(version)?.[1];
      return major ? [{ version: lineFor(lines, major), source }] : [];
    })
    .sort((a, b) => compareVersions(a.version, b.version));
  let choice = tested.findLast(({ version }) => compareVersions(version, current) <= 0) ??
    tested[0] ?? { version: current, source: `the usual release on ${date.slice(0, 10)}` };

  const levels = [...buildFiles].flatMap(([source, text]) =>
    captures(text, LEVEL).map((version) => ({ version, source })),
  );
  for (const { version: level, source } of levels) {
    const last = LAST_FOR_LEVEL[level];
    if (last && compareVersions(choice.version, last) > 0)
      choice = { version: last, source: `the language level in ${source}` };
  }
  // Gradle compiles with exactly this JDK, and is not to download one.
  for (const [source, text] of buildFiles) {
    const exact = /(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)\)/.exec(text)?.[1];
    if (exact && lines.some(({ version: line }) => line === exact))
      return { version: exact, source: `the toolchain in ${source}` };
  }
  // A higher level than CI ever ran is in a profile that only a newer JDK turns on.
  const ceiling = tested.at(-1)?.version ?? lines.at(-1)?.version ?? '';
  const least = levels
    .filter(({ version }) => compareVersions(version, ceiling) <= 0)
    .sort((a, b) => compareVersions(a.version, b.version))[0];
  return atLeast(lines, choice, least);
}

/** Java has a key store of its own. This adds the authorities that the base image was given, if any. */
const TRUST_SYSTEM_AUTHORITIES: Step = step(
  'for file in $(find /usr/local/share/ca-certificates -name "*.crt"); do ' +
    'keytool -importcert -noprompt -storepass changeit -alias "$file" -file "$file" -keystore "$(find /opt/toolchain -name cacerts | head -1)" || exit; done',
);

export const MAVEN_CENTRAL = `${REGISTRIES.maven.url}/${REGISTRIES.maven.sample}`;

/** `tool` is the build tool's conda-forge package. */
export function jdkToolchain({ version }: Choice, tool: string): Recipe['toolchain'] {
  return { name: 'openjdk', version, tools: [tool], setup: [TRUST_SYSTEM_AUTHORITIES] };
}
