// Picks the variables of a CI job that point its tests at a service, and reads what they say about it.
import { HostName, Login, PlainName, Port } from '../../../core/image/recipe.ts';
import { SERVERS } from '../../../core/image/services/index.ts';
import { unique } from '../../../core/util/text.ts';
import type { Variables } from '../ci/draft.ts';
import { projectVariables } from '../ci/test-call.ts';
import { KINDS, OTHER_SERVERS, type Kind } from './kinds.ts';

/** The password of a server that lives for one job is no secret. What CI keeps secret is not in its files at all. */
const UNWANTED = /TOKEN|SECRET|KEY|PATH|DIR|VERSION|^PGDATA$/i;
const FOR_ANY_DATABASE = /(^|_)(DB|DATABASE|SQL|SQLALCHEMY|DSN|JDBC|DATASOURCE|DIALECT)|^DB/i;
const LOOPBACK = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[?::1\]?)?$/;

/** A URL, or the form that Go's MySQL driver takes. */
const ADDRESS =
  /(?::\/\/(?:(?<user>[^:@/]*)(?::(?<password>[^@]*))?@)?|^(?<name>[^:@/]*)(?::(?<secret>[^@]*))?@tcp\()(?<host>\[::1\]|[\w.-]*)(?::(?<port>\d+))?\)?(?:\/(?<database>[\w.-]+))?/;

type Parts = Partial<Record<'user' | 'password' | 'host' | 'port' | 'database' | 'rootPassword', string>>;

const PARTS_BY_NAME: [keyof Parts, RegExp][] = [
  ['rootPassword', /ROOT.?PASS(WORD)?$/i],
  ['user', /USER(NAME)?$/i],
  ['password', /(?<!EMPTY_)(PASS(WORD)?|PWD)$/i],
  ['host', /HOST(NAME)?$/i],
  ['port', /PORT$/i],
  ['database', /(DB|DATABASE)(.?NAME)?$/i],
];

function partsOf(name: string, value: string): Parts {
  const address = ADDRESS.exec(value)?.groups;
  if (address) return { ...address, user: address.user ?? address.name, password: address.password ?? address.secret };
  // libpq's `host=db user=app`.
  const keyword = (key: string) => new RegExp(`\\b${key}=([^\\s;]+)`).exec(value)?.[1];
  if (keyword('dbname') ?? keyword('host')) {
    return { user: keyword('user'), host: keyword('host'), port: keyword('port'), database: keyword('dbname') };
  }
  const [, host, port] = /^([\w.-]+):(\d{4,5})$/.exec(value) ?? [];
  const [part] = PARTS_BY_NAME.find(([, pattern]) => pattern.test(name)) ?? [];
  return host ? { host, port } : part ? { [part]: value } : {};
}

export interface Settings {
  port?: number;
  hosts: string[];
  users: Login[];
  databases: string[];
}

/** The variables may be a job's, or those of the server's own image. */
export function settingsIn(variables: Variables): Settings {
  const all = Object.entries(variables).map(([name, value]) => partsOf(name, value));
  const valuesOf = (part: keyof Parts) => unique(all.flatMap((parts) => parts[part] ?? []));
  const [password = ''] = valuesOf('password');
  const users = [
    ...all.flatMap(({ user, password: own }) => (user ? [{ name: user, password: own ?? password }] : [])),
    ...valuesOf('rootPassword').map((each) => ({ name: 'root', password: each })),
  ];
  return {
    port: valuesOf('port')
      .map(Number)
      .find((port) => Port.safeParse(port).success),
    hosts: valuesOf('host').filter((host) => !LOOPBACK.test(host) && HostName.safeParse(host).success),
    users: [...users, ...(users.length === 0 && password ? [{ name: 'default', password }] : [])].filter(
      (user) => Login.safeParse(user).success,
    ),
    databases: valuesOf('database').filter((name) => PlainName.safeParse(name).success),
  };
}

/** The kind that a variable is about, by its scheme, its name, its value or its port, in that order. */
function kindIn(name: string, value: string): Kind | 'other' | undefined {
  for (const text of [/^([\w+:]+):\/\//.exec(value)?.[1] ?? '', name, /PASS|PWD|USER/i.test(name) ? '' : value]) {
    const kind = KINDS.find(({ word }) => word.test(text));
    if (kind || OTHER_SERVERS.word.test(text) || /^sqlite/.test(text)) return kind ?? 'other';
  }
  return KINDS.find((kind) => String(SERVERS[kind.name].port) === partsOf(name, value).port);
}

/** Those that are about this service, and that name no remote host. */
export function pointersTo(kind: Kind, env: Variables, hosts: readonly string[]): Variables {
  const isDatabase = kind.isSql ?? kind.name === 'mongodb';
  const entries = Object.entries(env).filter(([name, value]) => {
    const { host = '' } = partsOf(name, value);
    const isRemote = host.includes('.') && !LOOPBACK.test(host) && !hosts.includes(host);
    if (!/^[A-Za-z_]\w*$/.test(name) || UNWANTED.test(name) || /[\r\n\0]/.test(value) || isRemote) return false;
    const about = kindIn(name, value);
    return about ? about === kind : isDatabase && FOR_ANY_DATABASE.test(name);
  });
  // MongoDB runs with no logins, and would refuse one.
  const usable = kind.name === 'mongodb' ? entries.filter(([name]) => !/USER|PASS/i.test(name)) : entries;
  return Object.fromEntries(
    usable.map(([name, value]) => [name, kind.name === 'mongodb' ? value.replace(/\/\/[^@/]*@/, '//') : value]),
  );
}

/** The job's other variables, such as the name of a settings module. They often choose the database too. */
export function ordinaryVariables(env: Variables): Variables {
  const isOrdinary = ([name, value]: [string, string]) => !kindIn(name, value) && !FOR_ANY_DATABASE.test(name);
  return Object.fromEntries(Object.entries(projectVariables(env)).filter(isOrdinary));
}
