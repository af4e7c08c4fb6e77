// Puts installed libraries where a build expects a submodule that could not be had, or a download.
import { posix } from 'node:path';
import { condaCreate } from '../../../core/image/layers.ts';
import type { Evidence, Step } from '../../../core/image/recipe.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { abridged, unique } from '../../../core/util/text.ts';
import { readText } from '../../../core/util/tree.ts';
import type { Project } from '../../ecosystem.ts';
import { step, type Draft, type Files } from '../../shared/plan.ts';
import { COPY_IN_PLACE_OF_DOWNLOAD, OLD_GOOGLE_TEST_PATHS, STAND_INS, standInProject } from './cmake-code.ts';
import { CATCH, CATCH_3, CATCH_3_LIBRARY, GOOGLE_TEST, LIBRARIES, type Library } from './libraries.ts';

/** The repair for a download that fails, or an empty submodule of which nothing is known. */
export const SYSTEM_DEPENDENCIES = 'system-dependencies';

export interface StandIns extends Required<Pick<Draft, 'systemPackages' | 'files' | 'install' | 'env'>> {
  prepare: Step[];
  evidence: Evidence[];
}

/** The name of the repository at an address, in lower case. */
export function repositoryAt(address: string): string | undefined {
  const path =
    /(?:github|gitlab|bitbucket)\.\w+[/:][^/]+\/([\w.+-]+)|\/\/(\w+)\.googlecode\b|\/([\w+-][\w.+-]*)\/?$/.exec(
      address,
    );
  return path
    ?.slice(1)
    .find(Boolean)
    ?.replace(/\.(git|zip|tgz|tar\.\w+)$/, '')
    .toLowerCase();
}

export function isKnownLibrary(repository: string): boolean {
  return LIBRARIES.some((library) => library.repository.test(repository));
}

/** `downloads` are the repositories that the build fetches, if it is CMake's. */
export async function planStandIns(
  project: Project,
  downloads: string[] | undefined,
  repairs: readonly string[],
): Promise<StandIns> {
  const isRepaired = repairs.includes(SYSTEM_DEPENDENCIES);
  const own = posix.basename(project.name).toLowerCase();
  const submodules = (await missingSubmodules(project)).filter(
    ({ repository }) => repository !== own && (isRepaired || isKnownLibrary(repository)),
  );
  const fetched = isRepaired && downloads ? [...downloads.filter((name) => name !== own), 'unknown'] : [];
  const names = unique([...submodules.map(({ repository }) => repository), ...fetched]).sort();
  const hasCatch3 = !CATCH.test(own) && (await usesCatch3(project));
  const libraryOf = (name: string): Library =>
    [...(hasCatch3 ? [CATCH_3_LIBRARY] : []), ...LIBRARIES].find(({ repository }) => repository.test(name)) ?? {
      repository: /$^/,
      name,
      packages: [],
    };

  const files: Files = new Map(
    names.map((name) => [
      `${name}.cmake`,
      GOOGLE_TEST.test(name) ? OLD_GOOGLE_TEST_PATHS : standInProject(libraryOf(name).name),
    ]),
  );
  if (fetched.length > 0) files.set('downloads.txt', COPY_IN_PLACE_OF_DOWNLOAD);
  const replaced = [...submodules.map(({ path }) => path), ...fetched.slice(0, -1)];
  return {
    systemPackages: names.flatMap((name) => libraryOf(name).packages),
    files,
    env: hasCatch3 ? { CMAKE_PREFIX_PATH: CATCH_3.prefix, PKG_CONFIG_PATH: `${CATCH_3.prefix}/share/pkgconfig` } : {},
    install: [
      ...(hasCatch3 ? [condaCreate(CATCH_3.prefix, CATCH_3.spec)] : []),
      ...names.map((name) => makeStandIn(name, libraryOf(name))),
      ...(fetched.length > 0 ? [`${FIND_MODULE} | xargs -I{} sh -c 'cat downloads.txt >> {}'`] : []),
    ],
    prepare: submodules.map(({ path, repository }) =>
      step(shellWords('cp', '-a', `${STAND_INS}/${repository}/.`, `./${path}`)),
    ),
    evidence:
      replaced.length > 0 ? [{ choice: 'stand-ins', value: abridged(replaced), source: 'they could not be had' }] : [],
  };
}

/** There may be Debian's CMake and a newer one. */
const FIND_MODULE = 'find /usr/share /opt -name ExternalProject.cmake';

function makeStandIn(name: string, { links = {} }: Library): string {
  const folder = `${STAND_INS}/${name}`;
  const link = ([path, target]: [string, string]) => [
    ['mkdir', '-p', posix.dirname(`${folder}/${path}`)],
    ['ln', '-s', target, `${folder}/${path}`],
  ];
  // The first releases of GoogleTest had these two folders at the top.
  const commands = GOOGLE_TEST.test(name)
    ? [
        ['cp', '-r', '/usr/src/googletest/.', folder],
        ...Object.entries({ include: 'googletest/include', src: 'googletest/src' }).flatMap(link),
      ]
    : Object.entries(
        Object.keys(links).some((path) => path.startsWith('include/')) ? links : { include: '/usr/include', ...links },
      ).flatMap(link);
  const lines = [['mkdir', '-p', folder], ...commands].map((words) => shellWords(...words));
  return [...unique(lines), `cat ${shellWords(`${name}.cmake`)} >> ${shellWords(`${folder}/CMakeLists.txt`)}`].join(
    ' && ',
  );
}

export async function missingSubmodules({
  base,
  submodules,
}: Project): Promise<{ path: string; repository: string }[]> {
  const sections = ((await readText(base, '.gitmodules')) ?? '').split(/^\s*\[/m);
  const valueIn = (section: string, key: string) => new RegExp(`^\\s*${key}\\s*=\\s*(.*\\S)`, 'm').exec(section)?.[1];
  return submodules.missing.flatMap((path) => {
    const section = sections.find((each) => valueIn(each, 'path') === path) ?? '';
    const repository = repositoryAt(valueIn(section, 'url') ?? `/${path}`);
    return repository && /^\w/.test(repository) ? { path, repository } : [];
  });
}

async function usesCatch3({ merged, testFiles }: Project): Promise<boolean> {
  const texts = await Promise.all(testFiles.map((path) => readText(merged, path)));
  const isBundled = merged.paths.some((path) => path.endsWith('/catch_test_macros.hpp'));
  return !isBundled && /catch2\/catch_(test_macros|all|template_test_macros)\.hpp/.test(texts.join('\n'));
}
