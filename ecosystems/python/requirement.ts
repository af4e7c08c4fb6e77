// The parts of one requirement, such as `requests[socks]>=2; os_name == "posix"`.

/** Names that differ only in letter case or separators mean the same package. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

export function nameOf(requirement: string): string {
  return normalName(/^[\w.-]+/.exec(requirement)?.[0] ?? '');
}

const PARTS = /^([\w.-]+\s*(?:\[[^\]]*\])?)([^;]*)/;

export function versionsOf(requirement: string): string {
  return PARTS.exec(requirement)?.[2]?.replace(/[\s()]/g, '') ?? '';
}

export function withVersions(requirement: string, versions: string): string {
  return requirement.replace(PARTS, (_all, name: string) => name + versions);
}

/** Without its versions, so that the date alone decides. */
export function unpinned(requirement: string): string {
  return withVersions(requirement, '');
}
