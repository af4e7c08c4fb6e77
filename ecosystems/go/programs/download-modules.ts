// Runs `go mod download` in some folders until it succeeds, with a stand-in for each version that the proxy lacks.
//   download-modules GO_VERSION OWN_MODULES FOLDER…
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { globSync } from 'tinyglobby';
import { z } from 'zod';
import { REPLACEMENTS, STAND_INS } from '../places.ts';
import { manifestOf, PROXY, unpack, versionsOf } from '../proxy/client.ts';
import { compiledVersions, missingIn, requirementsOf, standInManifest, type ModuleVersion } from '../proxy/stand-in.ts';
import { nearestTo } from '../proxy/versions.ts';

const MAX_TRIED_VERSIONS = 30;
const Named = z.object({ Path: z.string(), Version: z.string().optional() });
const Manifest = z.object({ Replace: z.array(z.object({ Old: Named, New: Named })).nullish() });

const [toolchain = '', own = '', ...folders] = process.argv.slice(2);
const readAll = (pattern: string) =>
  globSync(pattern)
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
const project = { manifests: readAll('**/go.mod'), checksums: readAll('**/go.sum') };
const minorOf = (text: string) => Number(/^(?:go )?1\.(\d+)/m.exec(text)?.[1] ?? 0);

/** Many modules in a graph only take part in the choice of versions, and none of their code is compiled. */
function isCompiled({ path, version }: ModuleVersion): boolean {
  const isRequired = requirementsOf(project.manifests).some((each) => each.path === path && each.version === version);
  return isRequired || project.checksums === '' || compiledVersions(path, project.checksums).includes(version);
}

/** Returns the go.mod of the nearest version, which is empty if there is none. */
async function fetchNearest(wanted: ModuleVersion, folder: string): Promise<string> {
  // A later release of the project itself may hold the fix.
  const isOwn = own.split(',').some((module) => `${wanted.path}/`.startsWith(`${module}/`));
  const candidates = nearestTo(wanted.version, await versionsOf(wanted.path));
  const allowed = candidates.filter((version) => !isOwn || semver.lt(version, wanted.version));
  const earlier = allowed.filter((version) => semver.lt(version, wanted.version));
  for (const version of new Set([...allowed.slice(0, 3), ...earlier.slice(0, MAX_TRIED_VERSIONS)])) {
    const manifest = await manifestOf(wanted.path, version);
    if (manifest === undefined || minorOf(manifest) > minorOf(toolchain)) continue;
    if (isCompiled(wanted) && !(await unpack(wanted.path, version, folder))) continue;
    console.log(`${version} stands in for ${wanted.path} ${wanted.version}`);
    if (isCompiled(wanted)) return manifest;
    // Its other requirements would only bring in more versions that may be missing.
    const used = requirementsOf(manifest).filter(({ path }) => compiledVersions(path, project.checksums).length > 0);
    return used.map(({ path, version: each }) => `require ${path} ${each}`).join('\n');
  }
  console.log(`An empty module stands in for ${wanted.path} ${wanted.version}`);
  return '';
}

/** What a go.mod calls a version. Go follows only one replacement, so the project's own must be overridden. */
function namesOf({ path, version }: ModuleVersion, cwd: string): z.infer<typeof Named>[] {
  const { Replace } = Manifest.parse(JSON.parse(execFileSync('go', ['mod', 'edit', '-json'], { cwd }).toString()));
  const replaced = Replace?.filter(({ New }) => New.Path === path && New.Version === version).map(({ Old }) => Old);
  return replaced?.length ? replaced : [{ Path: path, Version: version }];
}

const replaced = new Set<string>();
async function standIn(wanted: ModuleVersion, cwd: string): Promise<void> {
  for (const { Path, Version } of namesOf(wanted, cwd)) {
    const name = Version ? `${Path}@${Version}` : Path;
    if (replaced.has(name)) continue;
    replaced.add(name);
    const folder = join(STAND_INS, Path, wanted.version);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'go.mod'), standInManifest(Path, await fetchNearest(wanted, folder), project));
    appendFileSync(REPLACEMENTS, `${name}=${folder}\n`);
  }
}

for (const cwd of folders) {
  for (;;) {
    const env = { ...process.env, GOPROXY: PROXY };
    const { status, stderr } = spawnSync('go', ['mod', 'download'], {
      cwd,
      env,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (status === 0) break;
    const before = replaced.size;
    for (const wanted of missingIn(stderr, PROXY)) await standIn(wanted, cwd);
    if (replaced.size > before) continue;
    console.error(stderr);
    process.exit(1);
  }
}
