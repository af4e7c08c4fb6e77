import { posix } from 'node:path';
import { TOOLCHAIN_PREFIX } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { captures, without } from '../../core/util/text.ts';
import type { Project } from '../ecosystem.ts';
import { filesIn, type Files } from '../shared/plan.ts';
import { NODE, stagedProgram } from '../shared/programs.ts';
import { compareVersions } from '../shared/release-lines.ts';
import { sharedFolder, shareDownloads } from '../shared/shared-downloads.ts';
import { compileCommand, type GoBuild } from './build.ts';
import { importedPackages } from './imports.ts';
import { isOutsideWorkspace, moduleFiles, replacementsIn, requirementsIn } from './modules.ts';
import { GOPATH, WRAPPER_FOLDER } from './places.ts';

interface Setting {
  /** The folders to test, by their module's. */
  tested: Map<string, string[]>;
  version: string;
  flags: string[];
  repairs: readonly string[];
}

const WRAPPER = 'go-with-stand-ins.mjs';
const DOWNLOADER = 'download-modules.mjs';
const WITH_WRAPPER = `export PATH=${WRAPPER_FOLDER}:$PATH && `;

export async function moduleBuild(project: Project, { tested, version, flags, repairs }: Setting): Promise<GoBuild> {
  const { base, merged } = project;
  const modules = [...tested.keys()];
  const atBase = await moduleFiles(base, modules);
  const withFix = await moduleFiles(merged, modules);
  const hasStandIns = repairs.includes('stand-ins');
  // Downloading all that go.mod lists fails on one bad module, even if nothing imports it.
  const byImports = !hasStandIns && repairs.includes('fetch-imports');
  const isVendored = modules.every((folder) => base.paths.includes(posix.join(folder, 'vendor/modules.txt')));
  const isOffline = isVendored && !byImports && !hasStandIns;
  const needsOf = (files: Files) => [...requirementsIn(files), ...replacementsIn(files)];
  const added = without(needsOf(withFix), needsOf(atBase));
  const sets: Record<string, Files> =
    isOffline || byImports ? {} : { base: atBase, ...(added.length > 0 && { fix: withFix }) };
  const GOFLAGS = isOffline ? '-mod=vendor' : byImports && compareVersions(version, '1.14') >= 0 ? '-mod=mod' : '';
  const folders = Object.keys(sets).flatMap((name) => modules.map((folder) => posix.join(name, folder)));

  async function compileImports(module: string): Promise<string[]> {
    const packages = await importedPackages(project, module, atBase, tested.get(module) ?? []);
    const enter = `${hasStandIns ? WITH_WRAPPER : ''}cd ${shellWords(posix.join('base', module))}`;
    return packages.length > 0 ? [`${enter} && ${compileCommand([...flags, ...packages])}`] : [];
  }

  const own = captures([...atBase.values()].join('\n'), /^module\s+"?([^\s"]+?)(?:\/v\d+)?["\s]/gm);
  return {
    // Checksums come from go.sum alone, which needs no second service.
    env: {
      GO111MODULE: 'on',
      GOSUMDB: 'off',
      ...(GOFLAGS && { GOFLAGS }),
      ...(isOutsideWorkspace(atBase, modules) && { GOWORK: 'off' }),
    },
    resolution: 'lockfile',
    files: new Map([
      ...Object.entries(sets).flatMap(([name, files]) => [...filesIn(name, files)]),
      ...(hasStandIns ? await standInFiles() : []),
    ]),
    install: hasStandIns
      ? [
          `install -D go ${WRAPPER_FOLDER}/go && cp ${WRAPPER} ${GOPATH}`,
          WITH_WRAPPER + shellWords(NODE, DOWNLOADER, version, own.join(','), ...folders),
        ]
      : downloadCommands(folders, version),
    compile: 'base' in sets ? (await Promise.all(modules.map(compileImports))).flat() : [],
    added: 'fix' in sets ? added : [],
    path: hasStandIns ? [WRAPPER_FOLDER] : [],
    evidence: [
      { choice: 'modules', value: modules.join(', '), source: 'the go.mod nearest to the touched files' },
      ...(hasStandIns
        ? [{ choice: 'versions', value: 'the nearest, where the proxy lacks one', source: 'the build log names them' }]
        : []),
    ],
  };
}

async function standInFiles(): Promise<Files> {
  const go = `#!/bin/sh\nexec ${NODE} ${GOPATH}/${WRAPPER} ${TOOLCHAIN_PREFIX}/bin/go "$@"\n`;
  return new Map([['go', go], ...(await stagedProgram(WRAPPER)), ...(await stagedProgram(DOWNLOADER))]);
}

/** What other builds have downloaded is the first proxy, and Go checks it against go.sum like any other. */
function downloadCommands(folders: readonly string[], version: string): string[] {
  // Earlier versions take only one proxy.
  const isShared = folders.length > 0 && compareVersions(version, '1.13') >= 0;
  const proxies = isShared ? `GOPROXY="file://${sharedFolder('go')},$(go env GOPROXY)" ` : '';
  return [
    ...folders.map((folder) => `cd ${shellWords(folder)} && ${proxies}go mod download`),
    ...(isShared ? [shareDownloads('go', '$(go env GOPATH)/pkg/mod/cache/download', ['info', 'mod', 'zip'])] : []),
  ];
}
