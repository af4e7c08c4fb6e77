const OWNER = /^[a-z\d][\w-]{0,38}$/i;
const NAME = /^(?!\.\.?$)[\w.-]{1,100}$/;

// Not `new URL`: it resolves `..`, and so would turn a bad address into some other repository.
const ADDRESSES = [
  /^(?:git\+)?(?:https?|ssh|git):\/\/(?:[^/@\s]+@)?(?<host>[a-z\d.-]+)(?::\d+)?\/(?<path>\S+)$/i,
  /^(?:(?:git\+)?ssh:\/\/)?[\w.-]+@(?<host>[a-z\d.-]+):\/?(?<path>\S+)$/i,
  /^(?<host>(?:www\.|api\.)?github\.[a-z\d.-]+|[a-z\d-]+\.ghe\.com)[/:](?<path>\S+)$/i,
];
/** Any other host may be GitHub Enterprise. */
const OTHER_FORGES = /(?:^|\.)(?:gitlab|bitbucket|codeberg|gitee|sourceforge|gist)\.|(?:^|\.)sr\.ht$/i;
const GITHUB_PAGES = /^(?:orgs|users|topics|search|settings|marketplace|sponsors|collections|trending|apps)$/i;

/** `owner/name` from itself or from a GitHub address. Undefined for anything else. */
export function parseRepositoryName(text: string): string | undefined {
  const trimmed = text.trim();
  const address = ADDRESSES.map((pattern) => pattern.exec(trimmed)?.groups).find(Boolean);
  if (!address) {
    const [owner, name, ...rest] = trimmed.replace(/^github:|\/$/g, '').split('/');
    return rest.length === 0 ? legalName(owner, name) : undefined;
  }

  const { host = '', path = '' } = address;
  const apiPrefix = /^api\./i.test(host) ? /^repos\// : /^api\/v3\/repos\//;
  const [owner = '', name, ...rest] = path
    .replace(/[?#].*/, '')
    .replace(apiPrefix, '')
    .split('/');
  if (OTHER_FORGES.test(host) || GITHUB_PAGES.test(owner) || rest.includes('..')) return undefined;
  return legalName(owner, name);
}

function legalName(owner = '', nameOrFolder = ''): string | undefined {
  const name = nameOrFolder.replace(/\.git$/i, '');
  return OWNER.test(owner) && NAME.test(name) ? `${owner}/${name}` : undefined;
}
