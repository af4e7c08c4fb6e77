import { posix } from 'node:path';
import { unique } from '../../core/util/text.ts';
import { folderPath, foldersAbove, isUnder, readText, type Tree } from '../../core/util/tree.ts';
import { childrenAt, descendants, parseXml, textAt, type Element } from '../../core/util/xml.ts';

export interface Reactor {
  root: string;
  /** The text of each pom.xml, by its path. */
  poms: Map<string, string>;
}

const pomPath = (folder: string) => posix.join(folder, 'pom.xml');
const projectIn = (text: string) => childrenAt(parseXml(text), 'project')[0];

/** The outermost build that has this module in it. */
export async function reactorOf(tree: Tree, module: string): Promise<Reactor> {
  for (const root of foldersAbove(pomPath(module)).reverse()) {
    const reactor = await readReactor(tree, root);
    if (reactor.poms.has(pomPath(module))) return reactor;
  }
  return { root: module, poms: new Map() };
}

export async function readReactor(tree: Tree, root: string): Promise<Reactor> {
  const poms = new Map<string, string>();
  const paths = new Set([pomPath(root)]);
  for (const path of paths) {
    const text = await readText(tree, path);
    const project = projectIn(text ?? '');
    if (!text || !project) continue;
    poms.set(path, text);
    const modules = descendants(project, 'modules').flatMap((list) => list.children.map((module) => module.text));
    const parents = childrenAt(project, 'parent').map((parent) => textAt(parent, 'relativePath') ?? '..');
    for (const name of [...modules, ...parents].filter(Boolean)) {
      paths.add(posix.join(posix.dirname(path), name, name.endsWith('.xml') ? '' : 'pom.xml'));
    }
  }
  return { root, poms };
}

const coordinatesOf = (element: Element) =>
  ['groupId', 'artifactId', 'version'].map((name) => textAt(element, name) ?? '').join(':');

function projectsOf({ poms }: Reactor): Element[] {
  return [...poms.values()].flatMap((text) => projectIn(text) ?? []);
}

/** The artifact ids that the build makes itself. */
export function ownArtifacts(reactor: Reactor): string[] {
  return projectsOf(reactor).flatMap((project) => textAt(project, 'artifactId') ?? []);
}

/** The addresses of the repositories that the build declares, by their ids. */
export function declaredRepositories(reactor: Reactor): { id: string; url: string }[] {
  return projectsOf(reactor)
    .flatMap((project) => ['repositories', 'pluginRepositories'].flatMap((name) => descendants(project, name)))
    .flatMap(({ children }) =>
      children.map((each) => ({ id: textAt(each, 'id') ?? '', url: textAt(each, 'url') ?? '' })),
    );
}

/** Whether a plugin rewrites compiled classes in place. Run on its own output, it fails or does its work twice. */
export function rewritesClasses(reactor: Reactor): boolean {
  const executions = projectsOf(reactor).flatMap((project) => descendants(project, 'execution'));
  return executions.some((execution) => {
    const goals = childrenAt(execution, 'goals', 'goal').map(({ text }) => text);
    const isAfterCompiling = /^process-(test-)?classes$/.test(textAt(execution, 'phase') ?? '');
    return goals.some(
      (goal) =>
        /transform|enhance|weave/i.test(goal) || (isAfterCompiling && /^(run|java|exec|instrument)$/.test(goal)),
    );
  });
}

/** The profiles without which these modules are not in the build. */
export function profilesFor({ poms }: Reactor, modules: readonly string[]): string[] {
  const profiles = [...poms].flatMap(([path, text]) => {
    const project = projectIn(text);
    const listedIn = (element: Element) =>
      childrenAt(element, 'modules', 'module').map((each) => folderPath(posix.dirname(path), each.text));
    const always = project ? listedIn(project) : [];
    const all = project ? childrenAt(project, 'profiles', 'profile') : [];
    // Naming any profile turns off those that are on by default.
    const usual = all.filter((each) => textAt(each, 'activation', 'activeByDefault') === 'true');
    const needed = modules.flatMap((module) => {
      const holds = (folders: string[]) => folders.some((folder) => isUnder(module, folder));
      return holds([...always, ...usual.flatMap(listedIn)]) ? [] : (all.find((each) => holds(listedIn(each))) ?? []);
    });
    return needed.length > 0 ? [...usual, ...needed] : [];
  });
  return unique(profiles.flatMap((profile) => /^\w[\w.-]*$/.exec(textAt(profile, 'id') ?? '') ?? []));
}

/** What the build takes from outside, each as `group:artifact:version` with its properties filled in. */
export function outsideArtifacts(reactor: Reactor, kind: 'parent' | 'dependency' | 'plugin'): string[] {
  const projects = projectsOf(reactor);
  const properties = new Map(
    projects.flatMap((project) =>
      childrenAt(project, 'properties').flatMap(({ children }) =>
        children.map(({ name, text }) => [name, text] as const),
      ),
    ),
  );
  const own = ownArtifacts(reactor);
  const elements = projects
    .flatMap((project) => descendants(project, kind))
    .filter((element) => !own.includes(textAt(element, 'artifactId') ?? ''));
  return unique(
    elements.map((element) =>
      coordinatesOf(element).replace(/\$\{(.*?)\}/g, (all, name: string) => properties.get(name) ?? all),
    ),
  );
}
