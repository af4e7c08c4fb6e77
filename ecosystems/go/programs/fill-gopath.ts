// Puts the packages that a project from before modules imports into GOPATH, with all that they import.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { unique } from '../../../core/util/text.ts';
import { isUnder } from '../../../core/util/tree.ts';
import { GopathJob } from '../gopath/job.ts';
import { GOPATH } from '../places.ts';
import { infoOf, unpack, versionsOf } from '../proxy/client.ts';
import { nearestTo, versionOn } from '../proxy/versions.ts';

const job = GopathJob.parse(JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')));

/** The paths at which a package's repository may begin. */
function rootsOf(path: string): string[] {
  const parts = path.split('/');
  const lengths = /^(github\.com|bitbucket\.org|golang\.org)\//.test(path) ? [3] : [2, 1, 3, 4];
  return unique(lengths.map((length) => parts.slice(0, length).join('/')));
}

/** The version of the lockfile or the nearest to it, or else that of the date. */
async function choose(module: string, root: string, versions: string[]): Promise<string | undefined> {
  const { tag = '', commit } = job.pins.find(({ path }) => isUnder(path, root)) ?? {};
  const listed = versions.find((version) => commit && version.includes(`-${commit.slice(0, 12)}`));
  const exact = listed ?? (commit && (await infoOf(module, commit))?.Version);
  if (exact) return exact;
  if (semver.valid(tag)) return versions.find((version) => semver.eq(version, tag)) ?? nearestTo(tag, versions)[0];
  return versionOn(job.date, versions, async (version) => (await infoOf(module, version))?.Time ?? '');
}

async function install(root: string): Promise<boolean> {
  // GitHub ignores case, and the proxy does not.
  for (const module of unique([root, root.toLowerCase()])) {
    const versions = await versionsOf(module);
    const chosen = await choose(module, root, versions);
    for (const version of chosen ? [chosen, ...nearestTo(chosen, versions).slice(0, 3)] : []) {
      if (!(await unpack(module, version, join(GOPATH, 'src', root)))) continue;
      console.log(`${root} ${version}`);
      return true;
    }
  }
  return false;
}

function missingImports(): string[] {
  const args = ['list', '-e', '-deps', '-f', '{{if not .Dir}}{{.ImportPath}}{{end}}', ...job.imports];
  const listed = spawnSync('go', args, { cwd: GOPATH, encoding: 'utf8' }).stdout.match(/^[\w-]+\.[\w./~+-]+$/gm) ?? [];
  // The project's own packages come from the repository, and never from a release.
  return listed.filter((path) => !job.own.some((own) => isUnder(path.toLowerCase(), own.toLowerCase())));
}

const outcomes = new Map<string, boolean>();
for (let tried = -1; outcomes.size > tried;) {
  tried = outcomes.size;
  for (const path of missingImports()) {
    for (const root of rootsOf(path)) {
      if (!outcomes.has(root)) outcomes.set(root, await install(root));
      if (outcomes.get(root)) break;
    }
  }
}
for (const path of missingImports()) console.log(`The proxy does not have ${path}, so it is left out.`);
