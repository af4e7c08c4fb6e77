// Packages that the tests need although no manifest has them installed.
import { posix } from 'node:path';
import type { Evidence } from '../../core/image/recipe.ts';
import { unique } from '../../core/util/text.ts';
import { namedBy, type Project } from '../ecosystem.ts';
import type { CiNeeds } from './ci.ts';
import type { Link } from './prepare.ts';
import { dependenciesOf } from './manifest.ts';
import { readPackages } from './test-plan/packages.ts';
import type { Workspace } from './workspace.ts';

export interface Undeclared {
  /** Ranges by name, for the innermost workspace's root. */
  ranges: Record<string, string>;
  /** The repository's own packages are linked, as a release could hold the fix. */
  links: Link[];
  evidence: Evidence[];
}

/** Programs that scripts call, but that the toolchain has or that only report to a service. */
const NOT_FOR_TESTS = /^(npm|yarn|pnpm|bun|node|corepack)$|codecov|coveralls|codeclimate|codacy|greenkeeper|snyk/;

export async function findUndeclared(
  { base }: Project,
  workspaces: Workspace[],
  ci: CiNeeds,
  repairs: readonly string[],
): Promise<Undeclared> {
  const manifests = workspaces.flatMap((workspace) => [...workspace.manifests.values()]);
  const declared = new Set(manifests.flatMap(dependenciesOf).map(([name]) => name));
  const peers = new Map(manifests.flatMap(({ peerDependencies = {} }) => Object.entries(peerDependencies)));
  const testScripts = manifests.flatMap(({ scripts = {} }) =>
    Object.entries(scripts).filter(([name]) => name.includes('test')),
  );
  const programs = new Set(testScripts.flatMap(([, script]) => script.split(/[\s;&|]+/)));

  const inCi = ci.packages.filter(
    ({ name }) => !NOT_FOR_TESTS.test(name) && (peers.has(name) || programs.has(name.replace(/-cli$/, ''))),
  );
  const names = unique([...inCi.map(({ name }) => name), ...namedBy(repairs, 'add')]).filter(
    (name) => !declared.has(name),
  );
  const own = names.length > 0 ? [...(await readPackages(base))] : [];

  // npm and Yarn link every member, so one that is not found has only not been built.
  const isLinked = (folder: string) =>
    !base.paths.includes('pnpm-workspace.yaml') &&
    workspaces.some(({ root, manifests: members }) => folder !== root && members.has(folder));

  const found: Undeclared = { ranges: {}, links: [], evidence: [] };
  for (const name of names) {
    const target = own.find(([, manifest]) => manifest.name === name)?.[0];
    const installed = inCi.find((each) => each.name === name);
    if (target && isLinked(target)) continue;
    if (target) found.links.push({ folder: '.', name, target });
    else if (peers.has(name) || installed || !isAlias(name, base.paths)) {
      found.ranges[name] = installed?.spec || (peers.get(name) ?? 'latest');
    } else continue;
    const value = target ? `${name}, linked to ${target}` : `${name}@${found.ranges[name] ?? ''}`;
    found.evidence.push({
      choice: 'undeclared package',
      value,
      source: installed ? 'CI installs it' : 'the tests ask for it',
    });
  }
  return found;
}

/** With `NODE_PATH` or a `baseUrl`, a bare name leads into the source. A stranger's package must not answer to it. */
function isAlias(name: string, paths: readonly string[]): boolean {
  const stem = name.replace(/^@/, '').split('/')[0];
  const isNamed = (segment: string) => posix.parse(segment).name === stem;
  return paths.some((path) => {
    const [first = '', second = ''] = path.split('/');
    return (first === stem && second !== '') || (/^(src|lib|app)$/.test(first) && isNamed(second));
  });
}
