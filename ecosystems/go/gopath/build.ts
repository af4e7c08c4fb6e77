// A project from before modules is built as it was then: in GOPATH, where vendor/ and import comments count.
import { posix } from 'node:path';
import { TOOLCHAIN_PREFIX, WORKDIR } from '../../../core/image/recipe.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { unique, without } from '../../../core/util/text.ts';
import { foldersAbove, isUnder, type Tree } from '../../../core/util/tree.ts';
import type { Project } from '../../ecosystem.ts';
import { NODE, stagedProgram } from '../../shared/programs.ts';
import type { GoBuild } from '../build.ts';
import { importsAtBase, importsOfChange, type Import } from '../imports.ts';
import { GOPATH, WRAPPER_FOLDER } from '../places.ts';
import { importPathOf } from './import-path.ts';
import type { GopathJob } from './job.ts';
import { readLockfile } from './lockfiles.ts';

const GODEP_WORKSPACE = 'Godeps/_workspace';

export async function gopathBuild(project: Project): Promise<GoBuild> {
  const { base, merged } = project;
  const atBase = await importsAtBase(project);
  const withFix = await importsOfChange(project);
  const importPath = await importPathOf(project, [...atBase, ...withFix]);
  const own = unique([importPath.value, `github.com/${project.name}`]);
  const needed = toFetch(base, atBase, own);
  const added = without(toFetch(merged, withFix, own), needed);
  const imports = [...needed, ...added];

  const lockfile = await readLockfile(added.length > 0 ? merged : base);
  const date = lockfile && added.length === 0 ? await project.lastChanged([lockfile.path]) : project.date;
  const job: GopathJob = { own, imports, pins: lockfile?.pins ?? [], date };
  const home = posix.join(GOPATH, 'src', importPath.value);
  const hasWorkspace = base.paths.some((path) => isUnder(path, GODEP_WORKSPACE));
  return {
    env: { GO111MODULE: 'off', GOPATH: hasWorkspace ? `${home}/${GODEP_WORKSPACE}:${GOPATH}` : GOPATH },
    resolution: imports.length > 0 ? 'date' : 'lockfile',
    files: new Map([
      ['go', wrapperFor(home)],
      ...(imports.length > 0
        ? [['job.json', JSON.stringify(job)] as const, ...(await stagedProgram('fill-gopath.mjs'))]
        : []),
    ]),
    install: [
      `install -D go ${WRAPPER_FOLDER}/go`,
      ...(imports.length > 0 ? [`${NODE} fill-gopath.mjs job.json`] : []),
      `${shellWords('mkdir', '-p', posix.dirname(home))} && ${shellWords('ln', '-sT', WORKDIR, home)}`,
    ],
    added,
    path: [WRAPPER_FOLDER],
    evidence: [
      { choice: 'import path', ...importPath },
      {
        choice: 'versions',
        value: imports.length === 0 ? 'none to fetch' : `${lockfile ? 'locked, or else ' : ''}as of ${date}`,
        source: lockfile?.path ?? 'there is no go.mod',
      },
    ],
  };
}

/** Go names a package after the path by which it reached its folder, so it must start inside GOPATH. */
function wrapperFor(home: string): string {
  return `#!/bin/bash
[[ $PWD/ == ${WORKDIR}/* ]] && cd ${shellWords(home)}"\${PWD#${WORKDIR}}"
exec ${TOOLCHAIN_PREFIX}/bin/go "$@"
`;
}

/** The imported packages that the repository does not hold. */
function toFetch({ paths }: Tree, imports: readonly Import[], own: readonly string[]): string[] {
  const folders = new Set(paths.filter((path) => path.endsWith('.go')).map((path) => posix.dirname(path)));
  const isHeld = ({ path, imported }: Import) =>
    own.some((prefix) => isUnder(imported, prefix)) ||
    [`${GODEP_WORKSPACE}/src`, ...foldersAbove(path).map((folder) => posix.join(folder, 'vendor'))].some((folder) =>
      folders.has(`${folder}/${imported}`),
    );
  return unique(imports.filter((each) => !isHeld(each)).map(({ imported }) => imported)).sort();
}
