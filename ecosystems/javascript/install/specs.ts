// What the right-hand side of a dependency can say.
import semver from 'semver';

export interface Wanted {
  name: string;
  /** A range, a tag or an address. */
  spec: string;
}

export const ASKING_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'] as const;

/** A manifest, or an entry of a lockfile. */
export type Asking = Partial<Record<(typeof ASKING_FIELDS)[number], Record<string, string>>>;

const HOSTS: Record<string, string | undefined> = {
  github: 'github.com',
  gitlab: 'gitlab.com',
  bitbucket: 'bitbucket.org',
  gist: 'gist.github.com',
};
const SHORTHAND = /^(?:(github|gitlab|bitbucket|gist):|(?=\w[\w.-]*\/[\w.-]+$))([\w./-]+)$/;
const SSH = /^(?:(?:git\+)?ssh:\/\/(?:[\w.-]+@)?|git:\/\/|git@)([\w.-]+)(?::\d+\/|[:/]+)(.+)/;

/** An image has no SSH client or key, and GitHub has closed its `git://` port. */
export const GIT_OVER_HTTPS = [
  '[url "https://"]\ninsteadOf = ssh://git@\ninsteadOf = git+ssh://git@\ninsteadOf = git://',
  ...Object.values(HOSTS).map(
    (host = '') => `[url "https://${host}/"]\ninsteadOf = git@${host}:\ninsteadOf = ssh://git@${host}:`,
  ),
  '',
].join('\n');

export interface Remote {
  url: string;
  isGit: boolean;
}

/** Where a dependency comes from, unless that is the registry or the repository. */
export function remoteOf(spec: string): Remote | undefined {
  const [address = ''] = spec.split('#');
  const short = SHORTHAND.exec(address);
  if (short) return { url: `https://${HOSTS[short[1] ?? 'github'] ?? ''}/${short[2] ?? ''}`, isGit: true };
  const ssh = SSH.exec(address);
  if (ssh) return { url: `https://${ssh[1] ?? ''}/${ssh[2] ?? ''}`, isGit: true };
  if (!/^(git\+)?https?:\/\//.test(address)) return undefined;
  const isGit = /^git\+|\.git$|^https?:\/\/(www\.)?(github\.com|gitlab\.com|bitbucket\.org)\/[^/]+\/[^/]+\/?$/.test(
    address,
  );
  return { url: address.replace(/^git\+/, ''), isGit };
}

/** The version that an address names in its tag or file name. */
export function versionIn(spec: string): string | undefined {
  return semver.valid(/(?:#(?:semver:)?[~^]?|[/-])v?(\d+\.\d+\.\d+)(?:\.tgz|\.tar\.gz)?$/.exec(spec)?.[1]) ?? undefined;
}

export function isTag(spec: string): boolean {
  return /^[a-z][\w.-]*$/i.test(spec) && semver.validRange(spec, true) === null;
}

/** An alias asks for the package that it stands for. */
export function wantedBy(asking: Asking): Wanted[] {
  return ASKING_FIELDS.flatMap((field) => Object.entries(asking[field] ?? {})).map(([name, spec]) => {
    const alias = /^npm:(@?[^@]+)@(.+)/.exec(spec);
    return { name: alias?.[1] ?? name, spec: alias?.[2] ?? spec.replace(/^npm:/, '') };
  });
}

/** By a package's name, the version in the registry that takes the place of its address. */
export type Releases = ReadonlyMap<string, string>;

export function releaseFor(releases: Releases, { name, spec }: Wanted): string | undefined {
  return releases.has(name) && remoteOf(spec) ? releases.get(name) : undefined;
}

export function specsWithReleases(specs: Record<string, string>, releases: Releases): Record<string, string> {
  return Object.fromEntries(
    Object.entries(specs).map(([name, spec]) => [name, releaseFor(releases, { name, spec }) ?? spec]),
  );
}

export function withReleases<T extends Asking>(asking: T, releases: Releases): T {
  if (releases.size === 0) return asking;
  const fields = ASKING_FIELDS.flatMap((field) => {
    const specs = asking[field];
    return specs ? [[field, specsWithReleases(specs, releases)] as const] : [];
  });
  return { ...asking, ...Object.fromEntries(fields) };
}

/** The name and version in `name@version`, where the name may start with a scope. */
export function splitId(id: string): Wanted {
  const at = id.indexOf('@', 1);
  return at < 0 ? { name: id, spec: '' } : { name: id.slice(0, at), spec: id.slice(at + 1) };
}

/** Where a registry keeps a release, from its own address. */
export function tarballPath(name: string, version: string): string {
  return `${name}/-/${name.replace(/^@.*\//, '')}-${version}.tgz`;
}
