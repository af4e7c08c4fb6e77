/** Each package registry's public address, and a small file with which to check it or its mirror. */
export const REGISTRIES = {
  debian: { url: 'http://deb.debian.org', sample: 'debian/dists/bookworm/InRelease' },
  conda: { url: 'https://conda.anaconda.org', sample: 'conda-forge/noarch/repodata.json.zst' },
  npm: { url: 'https://registry.npmjs.org', sample: 'ms' },
  pypi: { url: 'https://pypi.org/simple', sample: 'six/' },
  go: { url: 'https://proxy.golang.org', sample: 'golang.org/x/text/@v/v0.3.0.mod' },
  crates: { url: 'https://index.crates.io', sample: 'it/oa/itoa' },
  maven: { url: 'https://repo.maven.apache.org/maven2', sample: 'junit/junit/4.12/junit-4.12.pom' },
} as const;
export type Registry = keyof typeof REGISTRIES;
export const REGISTRY_NAMES = Object.keys(REGISTRIES) as Registry[];

export function mirrorVariable(registry: Registry): string {
  return `TASKMILL_MIRROR_${registry.toUpperCase()}`;
}

/** This host's proxy and mirrors. Any of the URLs may hold a login. */
export interface Network {
  proxy: { http?: string; https?: string; exceptions?: string };
  /** With no slash at the end. */
  mirrors: Partial<Record<Registry, string>>;
}

/** Some programs read only the lower-case names, and some only the others. */
export function proxyVariables({ proxy }: Network): Record<string, string> {
  const named = Object.entries({ http_proxy: proxy.http, https_proxy: proxy.https, no_proxy: proxy.exceptions });
  return Object.fromEntries(
    named.flatMap(([name, value]) => (value ? [name, name.toUpperCase()].map((each) => [each, value] as const) : [])),
  );
}

export interface Login {
  user: string;
  password: string;
  /** As it goes into an Authorization header. */
  basic: string;
}

export function splitLogin(address: string): { url: string; login?: Login } {
  const url = new URL(address);
  const user = decodeURIComponent(url.username);
  const password = decodeURIComponent(url.password);
  const login = { user, password, basic: Buffer.from(`${user}:${password}`).toString('base64') };
  return { url: (url.origin + url.pathname).replace(/\/$/, ''), login: user || password ? login : undefined };
}

/** A shorter password is not blanked on its own, as it could be an ordinary word in packages and logs. */
const TOKEN_LENGTH = 16;

/** Every spelling in which a tool may write a login down, longest first. */
export function secretsOf({ proxy, mirrors }: Network): string[] {
  const spellings = [proxy.http, proxy.https, ...Object.values(mirrors)].flatMap((address) => {
    const login = address && splitLogin(address).login;
    if (!login) return [];
    const { username, password } = new URL(address);
    const alone = [password || username, login.password || login.user].filter(({ length }) => length >= TOKEN_LENGTH);
    const inContext = [`${username}:${password}@`, `${login.user}:${login.password}@`, login.basic];
    return [...alone, ...inContext, ...(login.password ? [`proxyPassword=${login.password}`] : [])];
  });
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}
