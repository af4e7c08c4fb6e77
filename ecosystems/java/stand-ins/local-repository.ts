// Writes artifacts into Maven's local repository, where it takes them for ones that were installed there.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import XMLBuilder from 'fast-xml-builder';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { captures } from '../../../core/util/text.ts';
import { REGISTRY_ERROR, type Artifact } from '../logs.ts';
import { nearestRelease } from './versions.ts';

const DESCRIPTOR = 'META-INF/maven/plugin.xml';
const NOTHING = 'public class Nothing extends org.apache.maven.plugin.AbstractMojo { public void execute() {} }';
const xml = (document: object) => new XMLBuilder().build(document);

const folderOf = ({ group, name }: Artifact) => join(homedir(), '.m2/repository', ...group.split('.'), name);

function pathOf(artifact: Artifact): string {
  const { name, version, classifier, extension } = artifact;
  return join(folderOf(artifact), version, `${[name, version, classifier ?? []].flat().join('-')}.${extension}`);
}

const read = (path: string) => (existsSync(path) ? readFileSync(path) : undefined);

function put(artifact: Artifact, content: Uint8Array | string): void {
  mkdirSync(dirname(pathOf(artifact)), { recursive: true });
  writeFileSync(pathOf(artifact), content);
}

/** Maven does the fetching, as it knows the mirror. */
function get(artifact: Artifact): Buffer | undefined {
  const { group, name, version, extension, classifier } = artifact;
  const coordinates = [group, name, version, extension, classifier ?? []].flat().join(':');
  const args = ['--batch-mode', '--quiet', 'dependency:get', '-Dtransitive=false', `-Dartifact=${coordinates}`];
  const { stdout } = spawnSync('mvn', args, { cwd: tmpdir(), encoding: 'utf8' });
  if (REGISTRY_ERROR.test(stdout)) throw new Error(stdout);
  return read(pathOf(artifact));
}

function releasesOf(artifact: Artifact): string[] {
  // Asking for the newest release makes Maven fetch the list of them all.
  get({ ...artifact, version: 'RELEASE', extension: 'pom', classifier: undefined });
  return captures(read(join(folderOf(artifact), 'maven-metadata-central.xml'))?.toString(), /<version>(\w[\w.+-]*)</g);
}

/** Puts the nearest release, or else an empty artifact, under the wanted version. Returns which. */
export function standIn(wanted: Artifact): string {
  const version = nearestRelease(wanted.version, releasesOf(wanted));
  const nearest = (artifact: Artifact) => (version ? get({ ...artifact, version }) : undefined);
  const pom = { ...wanted, extension: 'pom', classifier: undefined };
  const project = {
    modelVersion: '4.0.0',
    groupId: pom.group,
    artifactId: pom.name,
    version: pom.version,
    packaging: 'pom',
  };
  if (!existsSync(pathOf(pom))) put(pom, nearest(pom) ?? xml({ project }));
  if (wanted.extension === 'pom') return version ?? 'an empty POM';

  const content = nearest(wanted);
  if (content) put(wanted, wanted.extension === 'jar' ? asVersion(content, wanted.version) : content);
  else
    put(wanted, zipSync(wanted.name.includes('plugin') ? idlePlugin(wanted, []) : { 'META-INF/': new Uint8Array() }));
  return content && version ? version : 'an empty archive';
}

/** Maven refuses a plugin whose descriptor has another version. */
function asVersion(jar: Buffer, version: string): Uint8Array {
  const descriptor = unzipSync(jar, { filter: ({ name }) => name === DESCRIPTOR })[DESCRIPTOR];
  const changed = descriptor && strFromU8(descriptor).replace(/<version>[^<]*/, `<version>${version}`);
  return changed ? zipSync({ ...unzipSync(jar), [DESCRIPTOR]: strToU8(changed) }) : jar;
}

/** Makes all of a plugin's goals, and this one, do nothing. Maven has no option that skips any plugin. */
export function disable(plugin: Artifact, goal: string): void {
  const entries = unzipSync(readFileSync(pathOf(plugin)));
  const goals = captures(strFromU8(entries[DESCRIPTOR] ?? new Uint8Array()), /<goal>([^<]+)/g);
  put(plugin, zipSync({ ...entries, ...idlePlugin(plugin, [...new Set([...goals, goal])]) }));
}

function idlePlugin({ group, name, version }: Artifact, goals: string[]): Record<string, Uint8Array> {
  const folder = mkdtempSync(join(tmpdir(), 'mojo-'));
  const home = /^Maven home: (.*)/m.exec(
    execFileSync('mvn', ['--batch-mode', '--version'], { cwd: folder }).toString(),
  )?.[1];
  writeFileSync(join(folder, 'Nothing.java'), NOTHING);
  execFileSync('javac', ['-proc:none', '-cp', `${home ?? ''}/lib/*`, 'Nothing.java'], { cwd: folder });
  const mojo = goals.map((goal) => ({
    goal,
    implementation: 'Nothing',
    language: 'java',
    instantiationStrategy: 'per-lookup',
  }));
  const plugin = { groupId: group, artifactId: name, version, goalPrefix: name, mojos: { mojo } };
  return { 'Nothing.class': readFileSync(join(folder, 'Nothing.class')), [DESCRIPTOR]: strToU8(xml({ plugin })) };
}
