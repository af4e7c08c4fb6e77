// Every ecosystem takes the repair `service KIND`, alone or followed by a detail that a log gave.
import { Service } from '../../../core/image/recipe.ts';
import { abridged, unique } from '../../../core/util/text.ts';
import { readText } from '../../../core/util/tree.ts';
import { namedBy, type Plan, type Project } from '../../ecosystem.ts';
import { lineOn } from '../release-lines.ts';
import { declaredServices, type Declared } from './declared.ts';
import { KINDS, type Kind } from './kinds.ts';
import { REFUSED } from './wanted.ts';

type Trees = Pick<Project, 'base' | 'merged'>;

/** The base's, and those that only the pull request declares. The steps of those may need its files, and are left out. */
export async function servicesOf({ base, merged }: Trees): Promise<(Declared & { isAdded?: true })[]> {
  const atBase = await declaredServices(base);
  const added = (await declaredServices(merged)).filter(({ kind }) => !atBase.some((each) => each.kind === kind));
  return [
    ...atBase,
    ...added.map((each) => ({ ...each, service: { ...each.service, setup: [] }, isAdded: true as const })),
  ];
}

/** The image must hold no release of the project itself. */
function isProject({ name }: Project, kind: Kind): boolean {
  return (
    /^(postgres(ql)?|mysql-server|server|mongo|redis|valkey|memcached)$/.test(name.toLowerCase().split('/')[1] ?? '') &&
    kind.word.test(name)
  );
}

function serviceFor(kind: Kind, declared: Declared | undefined, details: string[], date: string): Service {
  const given = declared?.service ?? Service.parse({ name: kind.name });
  // Only MariaDB can let in whoever asks, which suits tests whose login is not known.
  const isOpen = kind.name === 'mysql' && (!declared || details.includes('any-login'));
  const name = isOpen ? 'mariadb' : given.name;
  const version = given.version ?? (kind.lines && lineOn(kind.lines, date));
  const port = declared?.isPortFixed ? undefined : namedBy(details, 'port').map(Number).at(-1);
  const users = namedBy(details, 'user').filter((user) => !given.users.some((each) => each.name === user));
  const extensions = namedBy(details, 'extension').map((each) => (each === 'vector' ? 'pgvector' : each));
  return Service.parse({
    ...given,
    name,
    version: name === 'mariadb' ? undefined : version,
    port: port ?? given.port,
    hosts: unique([...given.hosts, ...namedBy(details, 'host')]),
    users: isOpen ? [] : [...given.users, ...users.map((user) => ({ name: user }))],
    databases: unique([...given.databases, ...namedBy(details, 'database')]),
    extensions: unique([...given.extensions, ...extensions]),
  });
}

export async function withServices(plan: Plan, project: Project, repairs: readonly string[]): Promise<Plan> {
  const asked = namedBy(repairs, 'service');
  const kinds = KINDS.filter(
    (kind) => asked.some((each) => each.split(' ')[0] === kind.name) && !isProject(project, kind),
  );
  if (kinds.length === 0) return plan;
  const all = await servicesOf(project);
  const done = new Set<string>();
  const chosen = kinds.map((kind) => {
    const declared = all.find((each) => each.kind === kind);
    const service = serviceFor(kind, declared, namedBy(asked, kind.name), project.date);
    // Services of one job share steps, and each step runs once.
    const setup = service.setup.filter((step) => !done.has(JSON.stringify(step)));
    for (const step of setup) done.add(JSON.stringify(step));
    return { declared, service: { ...service, setup } };
  });
  const evidence = chosen.map(({ declared, service: { name, version, env } }) => ({
    choice: 'service',
    value: [[name, version].join(' ').trim(), abridged(Object.keys(env))].filter(Boolean).join(', with '),
    source: declared?.source ?? "the tests' log",
  }));
  const { recipe, flags } = plan;
  return {
    ...plan,
    recipe: { ...recipe, services: chosen.map(({ service }) => service), evidence: [...recipe.evidence, ...evidence] },
    flags: chosen.some(({ declared }) => declared?.isAdded) ? unique([...flags, 'fix-adds-dependencies']) : flags,
  };
}

/**
 * The declared services that may be why tests fail or are skipped, though the log names none: those that the touched
 * tests speak of, and then, if the tests could not connect to something or were skipped, CI's others.
 */
export async function likelyServices(project: Project, log: string, areSkipped: boolean): Promise<string[]> {
  const declared = await servicesOf(project);
  if (declared.length === 0) return [];
  const sources = await Promise.all(project.testFiles.map((path) => readText(project.merged, path)));
  const text = [...project.testFiles, ...sources].join('\n');
  const named = declared.filter(
    ({ kind, pointers }) =>
      kind.word.test(text) ||
      [...pointers, ...(kind.name === 'xvfb' ? ['DISPLAY'] : [])].some(
        (name) => name.length > 2 && text.includes(name),
      ),
  );
  const others = areSkipped || REFUSED.test(log) ? declared : [];
  return unique([...named, ...others]).map(({ kind }) => `service ${kind.name}`);
}
