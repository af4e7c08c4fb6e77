// Reads from a test run's log which services the tests could not reach.
import type { Cause } from '../../../core/domain/vocabulary.ts';
import { HostName, Port, type Service } from '../../../core/image/recipe.ts';
import { instanceOf, SERVERS } from '../../../core/image/services/index.ts';
import { captures, escapePattern, unique } from '../../../core/util/text.ts';
import { loadedNothing } from '../failure-log.ts';
import type { Declared } from './declared.ts';
import { kindOf, KINDS, OTHER_SERVERS, type Kind } from './kinds.ts';

export const REFUSED =
  /refused|ConnectException|EADDRNOTAVAIL|cannot assign requested address|connect call failed|(could ?not|can'?t|cannot|unable to|failed to|error -?\d+( while)?) connect|TCP\/IP connections on port|port \d+ failed/i;
const PORT = /(?:(?:localhost|\d|\]|[a-z]):|port[:= ]+|', |PGSQL\.)(\d{4,5})\b/gi;
const UNKNOWN_HOST =
  /(?:(?:ENOTFOUND|EAI_AGAIN) |translate host name "|failed to resolve host '|Unknown (?:MySQL )?server host '|\blookup |UnknownHostException: |Error -\d connecting to |Failed to resolve '|Could not resolve host: )([a-z][\w.-]*\w)/g;
/** Node's `fetch` keeps the reason for its failure out of the message, so only the address shows it. */
const NO_NETWORK =
  /Temporary failure in name resolution|Network is unreachable|ENETUNREACH|fetch failed.{0,200}https:\/\/[a-z][\w-]*\.[a-z]/i;
const IS_ABSENT =
  /skip|not (set|defined|found|provided|running|available|configured)|missing|required|must be|undefined|unset|KeyError|NotPresent/i;
const NO_SERVER = /\b(not (running|available|reachable|started)|unavailable|no \w+ (server|database|connection))\b/i;

/** What a running server says of a user or a database that it lacks. */
const LACKS = [
  { kind: 'postgresql', part: 'user', pattern: /\brole \\?"(\w[\w.-]{0,62})\\?" does not exist/g },
  { kind: 'postgresql', part: 'database', pattern: /\bdatabase \\?"(\w[\w.-]{0,62})\\?" does not exist/g },
  { kind: 'postgresql', part: 'extension', pattern: /extension(?: control file)? \\?"[^"\n]*?\b(postgis|vector)\b/g },
  { kind: 'mysql', part: 'database', pattern: /Unknown database \\?'(\w[\w.-]{0,62})\\?'/g },
  { kind: 'mysql', part: 'login', pattern: /Access denied for (user) /g },
];
/** More than this many are names that the tests make up. */
const MAX_NAMES = 4;
const MAX_LINE = 1000;

const linesOf = (log: string) => unique(log.split('\n').map((line) => line.slice(0, MAX_LINE)));
const refusedPorts = (line: string) =>
  REFUSED.test(line) || line.includes('.s.PGSQL') ? captures(line, PORT).map(Number) : [];

function wantsOf(kind: Kind, lines: readonly string[], declared: Declared | undefined, running: Service | undefined) {
  const usual = SERVERS[kind.name].port;
  const isAbout = (line: string) => kind.unreachable?.test(line) === true;
  const ports = lines.flatMap((line) =>
    refusedPorts(line).filter(
      (port) => port === usual || port === declared?.service.port || (isAbout(line) && Port.safeParse(port).success),
    ),
  );
  const hosts = lines
    .flatMap((line) => captures(line, UNKNOWN_HOST).map((host) => ({ line, host })))
    .filter(({ line, host }) => {
      const isItsOwn = kind.word.test(line) || captures(line, PORT).includes(String(usual));
      return declared?.service.hosts.includes(host) === true || (!host.includes('.') && isItsOwn);
    })
    .map(({ host }) => host)
    .filter((host) => HostName.safeParse(host).success && !running?.hosts.includes(host));
  const [port] = ports;
  const isElsewhere = port !== undefined && !ports.includes(running ? instanceOf(running).port : (usual ?? 0));
  const details = [
    ...(isElsewhere ? [`port ${port}`] : []),
    ...unique(hosts)
      .slice(0, MAX_NAMES)
      .map((host) => `host ${host}`),
  ];
  if (running) return details;

  const variable = declared?.pointers.length && new RegExp(`\\b(${declared.pointers.map(escapePattern).join('|')})\\b`);
  const isMissed = (line: string) =>
    isAbout(line) ||
    (variable ? variable.test(line) && IS_ABSENT.test(line) : false) ||
    (/skip/i.test(line) && NO_SERVER.test(line) && kind.word.test(line));
  return ports.length + hosts.length > 0 || lines.some(isMissed) ? ['', ...details] : [];
}

/** The repairs that give the tests what they missed, such as `service redis` or `service postgresql database app`. */
export function wantedServices(log: string, declared: readonly Declared[], present: readonly Service[] = []): string[] {
  const lines = linesOf(log);
  return KINDS.flatMap((kind) => {
    const running = present.find(({ name }) => kindOf(name) === kind);
    const lacks = LACKS.filter((each) => running && each.kind === kind.name).flatMap(({ part, pattern }) => {
      const names = captures(log, pattern);
      return names.length > MAX_NAMES ? [] : names.map((name) => (part === 'login' ? 'any-login' : `${part} ${name}`));
    });
    const wants = wantsOf(
      kind,
      lines,
      declared.find((each) => each.kind === kind),
      running,
    );
    return [...wants, ...lacks].map((detail) => `service ${kind.name} ${detail}`.trim());
  });
}

/** What the tests want that no recipe can give them. */
export function outOfReach(log: string): Cause | undefined {
  const lines = linesOf(log);
  const hosts = captures(log, UNKNOWN_HOST);
  const wantsOther =
    OTHER_SERVERS.unreachable.test(log) ||
    lines.flatMap(refusedPorts).some((port) => OTHER_SERVERS.ports.includes(port)) ||
    hosts.some((host) => !host.includes('.') && OTHER_SERVERS.word.test(host));
  if (wantsOther) return 'unsupported-service';
  return NO_NETWORK.test(log) || hosts.some((host) => host.includes('.')) ? 'needs-network' : undefined;
}

/** Whether no test file loaded, and the last error is a failure to reach a remote host. */
export function failsToLoadOffline(log: string): boolean {
  const last = log.split('\n').findLast((line) => /\w*(Error|Exception):/.test(line));
  return loadedNothing(log) && outOfReach(last ?? '') === 'needs-network';
}
