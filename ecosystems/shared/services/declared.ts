// The services that a repository's CI, or its compose file, runs beside its tests.
import { HostName, Port, Service, type Login } from '../../../core/image/recipe.ts';
import { SERVERS } from '../../../core/image/services/index.ts';
import { unique } from '../../../core/util/text.ts';
import type { Tree } from '../../../core/util/tree.ts';
import { isCi } from '../ci/definitions.ts';
import { Strings, type Sidecar } from '../ci/draft.ts';
import { splitImage } from '../ci/images.ts';
import { describeJob, readJobs, type CiCommand, type CiJob } from '../ci/jobs.ts';
import { isTest } from '../ci/set-up.ts';
import { optionValues } from '../ci/test-call.ts';
import { lineFor } from '../release-lines.ts';
import { KINDS, type Kind } from './kinds.ts';
import { preparationOf } from './preparation.ts';
import { ordinaryVariables, pointersTo, settingsIn } from './variables.ts';

export interface Declared {
  kind: Kind;
  service: Service;
  /** The names of its variables that are about the service itself. */
  pointers: string[];
  /** Its variables name its port, so the tests will look for it there. */
  isPortFixed: boolean;
  source: string;
}

/** Tools for a server, which have its name in theirs. */
const COMPANION = /admin|express|exporter|commander|insight|bouncer|postgrest|sentinel|cluster/;

/** A server that a command starts, or takes to be there. */
function sidecarsIn({ words, text = '' }: CiCommand, kind: Kind, job: CiJob): Sidecar[] {
  const [program = ''] = words;
  if (program === 'docker' && words.includes('run')) {
    const isValue = (i: number) => /^(--name|--network|--health-cmd|-[eph]|--env|-v)$/.test(words[i - 1] ?? '');
    const image = words.find((word, i) => !word.startsWith('-') && !isValue(i) && kind.word.test(word));
    const settings = Strings.parse(optionValues(words, '-e', '--env'));
    return image ? [{ image, settings, ports: optionValues(words, '-p', '--publish') }] : [];
  }
  const isStarted = words.includes('start') && words.some((word) => kind.word.test(word));
  // This is the login of the MySQL on GitHub's machines.
  if (isStarted && job.kind === 'actions' && kind.name === 'mysql')
    return [{ image: 'mysql:8.0', settings: { rootPassword: 'root' } }];
  const isUsed = kind.client?.test(program) === true || (kind.name === 'xvfb' && text.includes('xvfb'));
  return isStarted || isUsed ? [{ image: kind.name }] : [];
}

function sidecarOf(kind: Kind, job: CiJob, jobs: readonly CiJob[]): Sidecar | undefined {
  const composes = job.commands.some(({ words }) => /^docker[ -]compose\b/.test(words.join(' ')));
  const composed = composes ? jobs.filter((each) => each.kind === 'compose').flatMap(({ sidecars }) => sidecars) : [];
  return [...job.sidecars, ...composed, ...job.commands.flatMap((command) => sidecarsIn(command, kind, job))].find(
    ({ image }) => kind.word.test(splitImage(image).name) && !COMPANION.test(splitImage(image).name),
  );
}

function versionOf(kind: Kind, { image, settings = {} }: Sidecar): string | undefined {
  const given = Object.entries(settings).find(([key]) => /version$/i.test(key))?.[1];
  const version = /^(?:pg)?(\d+(\.\d+)?)/.exec(given ?? splitImage(image).tag)?.[1];
  // A server of the same major version is nearer than the next line above.
  const same = kind.lines?.find((line) => line.version.split('.')[0] === version?.split('.')[0]);
  return same?.version ?? (kind.lines && version && lineFor(kind.lines, version));
}

/** A user keeps the last password that was given for it. */
function loginsOf(users: readonly Login[], kind: Kind): Login[] {
  const passwords = new Map<string, string>(kind.name === 'mysql' ? [['root', '']] : []);
  for (const { name, password } of users) {
    // A password with no user is that of the server's first user.
    const user = name === 'default' && kind.isSql ? (kind.name === 'mysql' ? 'root' : 'postgres') : name;
    if (password !== '' || !passwords.has(user)) passwords.set(user, password);
  }
  return kind.isSql || kind.name === 'redis' ? [...passwords].map(([name, password]) => ({ name, password })) : [];
}

async function declaredBy(tree: Tree, kind: Kind, job: CiJob, sidecar: Sidecar): Promise<Declared> {
  // The innermost call has the variables of every script on the way to it.
  const first = job.commands.findIndex(
    (command, i) => isTest(command) && !job.commands[i + 1]?.callers?.includes(command.words.join(' ')),
  );
  const calls = job.commands.filter(isTest);
  const call = calls.find(({ env }) => Object.keys(pointersTo(kind, env, [])).length > 0) ?? job.commands[first];
  const env = call?.env ?? job.env;
  const before = isCi(job) ? job.commands.slice(0, first < 0 ? undefined : first) : [];
  const made = await preparationOf(tree, kind, before);

  const hosts = (sidecar.hosts ?? []).filter((host) => HostName.safeParse(host).success);
  const pointers = pointersTo(kind, env, hosts);
  const wanted = settingsIn(pointers);
  const own = settingsIn(sidecar.settings ?? {});
  const published = /(\d+):\d+(\/tcp)?$/.exec(sidecar.ports?.[0] ?? '')?.[1];
  const port =
    wanted.port ?? own.port ?? (wanted.hosts.length > 0 ? undefined : Port.safeParse(Number(published)).data);
  const { name: image } = splitImage(sidecar.image);
  const isMariaDb = image.includes('mariadb');
  const databases = [
    ...own.databases,
    // These images make a database when they are given none.
    ...(kind.name === 'postgresql' && own.databases.length === 0 ? own.users.map(({ name }) => name) : []),
    ...(/^(circleci|cimg)\//.test(sidecar.image) ? ['circle_test'] : []),
    ...made.databases,
    // A step that makes its own database would fail if that were there.
    ...(made.setup.some(({ run }) => !run.startsWith('cp ')) ? [] : wanted.databases),
  ];
  const service = Service.parse({
    name: isMariaDb ? 'mariadb' : kind.name,
    version: isMariaDb ? undefined : versionOf(kind, sidecar),
    port: port === SERVERS[kind.name].port || kind.name === 'xvfb' ? undefined : port,
    hosts: unique([...hosts, ...wanted.hosts]),
    users: loginsOf([...own.users, ...made.users, ...wanted.users], kind),
    databases: kind.isSql ? unique(databases).filter((name) => name !== 'default') : [],
    extensions: ['postgis', 'pgvector'].filter((name) => image.includes(name)),
    env: kind.name === 'xvfb' ? {} : { ...ordinaryVariables(env), ...pointers },
    setup: kind.name === 'xvfb' ? [] : made.setup,
  });
  return {
    kind,
    service,
    pointers: Object.keys(pointers),
    isPortFixed: wanted.port !== undefined,
    source: describeJob(job),
  };
}

async function findDeclared(tree: Tree, kind: Kind): Promise<Declared[]> {
  const jobs = await readJobs(tree, kind.word);
  const penalty = (job: CiJob) =>
    (job.commands.some(isTest) ? 0 : 8) +
    (isCi(job) ? 0 : 4) +
    (kind.word.test(job.name) ? 0 : KINDS.some(({ word }) => word.test(job.name)) ? 2 : 1);
  for (const job of jobs.toSorted((a, b) => penalty(a) - penalty(b))) {
    const sidecar = sidecarOf(kind, job, jobs);
    if (sidecar) return [await declaredBy(tree, kind, job, sidecar)];
  }
  return [];
}

const declaredByTree = new WeakMap<Tree, Promise<Declared[]>>();

/** At most one of each kind, from the job that is most likely to test with it. */
export function declaredServices(tree: Tree): Promise<Declared[]> {
  const declared =
    declaredByTree.get(tree) ?? Promise.all(KINDS.map((kind) => findDeclared(tree, kind))).then((all) => all.flat());
  declaredByTree.set(tree, declared);
  return declared;
}
