import { TOOLCHAIN_PREFIX } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { captures } from '../../core/util/text.ts';
import { diagnoseByLog, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { chooseJdk, jdkToolchain, LINES, MAVEN_CENTRAL } from '../java/jdk.ts';
import { declaredIn, packageOf } from '../shared/package.ts';
import { planOf, step, testCommand } from '../shared/plan.ts';
import { atLeast, compareVersions, evidenceOf, finalVersion, VERSION_REPAIRS } from '../shared/release-lines.ts';
import { files } from './files.ts';

const CLASS_PATH_FILE = '/opt/classpath';

/** Taskmill brings its own runner. */
const RUNNERS = /[\w.-]+\/(?:(?:cljs-)?test-runner|kaocha[\w-]*|cloverage)\s*\{[^{}]*\}/g;
/** Plugins have no part in a class path, and many that old projects name no longer load. */
const WITHOUT_PLUGINS = `
(def project
  (let [plain #(if (map? %) (dissoc % :plugins :hooks :middleware :pedantic?) %)]
    (update (plain project) :profiles update-vals plain)))
`;

export const clojure: Ecosystem = {
  name: 'clojure',
  files,
  isTestSource: (path) => /\.cljc?$/.test(path),
  leastSecondsFor: () => 0.2,
  derive,
  diagnose: diagnoseByLog([
    { cause: 'unreachable-download', pattern: /Unable to clone/ },
    { cause: 'registry-error', pattern: /Could not transfer artifact.*(status code: (429|5\d\d)|clojars)/ },
    { cause: 'package-not-found', pattern: /Could not (find|transfer) artifact|Failed to read artifact descriptor/ },
    { cause: 'toolchain-too-old', pattern: /UnsupportedClassVersionError/ },
    { cause: 'missing-dependency', pattern: /Could not locate .* on classpath|ClassNotFoundException/ },
  ]),
  repairs: {
    ...VERSION_REPAIRS,
    'missing-dependency': ['other-build-tool', 'development-alias'],
    'package-not-found': ['other-build-tool'],
    'unreachable-download': ['other-build-tool'],
    'tests-not-run': ['other-build-tool', 'older-toolchain'],
  },
};

const librariesIn = (manifest: string) => captures(manifest, /([\w./-]+)\s+(?:"\d|\{\s*:(?:mvn|git)\/)/g);

async function derive(project: Project, repairs: readonly string[], given: Given) {
  const pack = await packageOf(
    project,
    repairs.includes('other-build-tool') ? files.manifests.toReversed() : files.manifests,
  );
  const withLeiningen = pack.path.endsWith('.clj');
  const { added } = declaredIn(pack, librariesIn);
  const manifest = added.length > 0 ? pack.withFix : pack.atBase;
  const least = withLeiningen
    ? { version: '11', source: 'the first to read argument files' }
    : { version: '21', source: "the first to run conda-forge's Clojure" };
  const lines = LINES.filter(({ version: line }) => compareVersions(line, least.version) >= 0);
  const jdk = finalVersion(
    lines,
    atLeast(lines, await chooseJdk(project, new Map()), least),
    repairs,
    given.toolchainVersion,
  );

  const wanted = withLeiningen || repairs.includes('development-alias') ? ['provided', 'dev', 'test'] : ['test'];
  const profiles = wanted.filter((name) => new RegExp(`:${name}\\s*[{[^]`).test(manifest));
  const classPath = withLeiningen
    ? `CONDA_PREFIX=${TOOLCHAIN_PREFIX} lein with-profile ${['system', ...profiles].join(',')} classpath | sed "s|$PWD/||g"`
    : shellWords('clojure', '-Spath', ...(profiles.length > 0 ? [`-A:${profiles.join(':')}`] : []));
  const javaSources = captures(/:java-source-paths\s*\[([^\]]*)/.exec(manifest)?.[1], /"(\w[^"]*)"/g);
  const javac = `xargs -0r javac @${CLASS_PATH_FILE} -d target/classes`;

  return planOf({
    ecosystem: 'clojure',
    toolchain: jdkToolchain(jdk, withLeiningen ? 'leiningen=2.11' : 'clojure=1.12'),
    registry: MAVEN_CENTRAL,
    resolution: 'lockfile',
    files: new Map([
      withLeiningen ? ['project.clj', manifest + WITHOUT_PLUGINS] : ['deps.edn', manifest.replace(RUNNERS, '')],
    ]),
    install: [`path=$(${classPath}) && echo "-cp \\"test:dev-resources:target/classes:$path\\"" > ${CLASS_PATH_FILE}`],
    added,
    build: javaSources.map((folder) =>
      step(`${shellWords('find', folder, '-name', '*.java', '-print0')} | ${javac}`, pack.folder),
    ),
    tests: [
      testCommand('clojure-test', ['java', '-XX:TieredStopAtLevel=1', `@${CLASS_PATH_FILE}`, 'clojure.main'], {
        cwd: pack.folder,
      }),
    ],
    evidence: [
      evidenceOf('JDK', jdk),
      { choice: 'class path', value: ['main', ...profiles].join(', '), source: pack.path },
    ],
  });
}
