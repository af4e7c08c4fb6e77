// How each package manager is configured with certificate authorities, a proxy and a mirror.
import XMLBuilder from 'fast-xml-builder';
import { stringify as toml } from 'smol-toml';
import { shellWords } from '../../util/shell.ts';
import { WORKDIR } from '../recipe.ts';
import { proxyVariables, splitLogin, type Network } from './network.ts';

export interface ToolSettings {
  env?: Record<string, string | undefined>;
  /** By name, in the folder that the tool was given. */
  files?: Record<string, string>;
  /** Bash lines, run before each step. */
  before?: string[];
}

/** `bundle` is the path of all trusted authorities, where the host has some of its own. */
type Tool = (network: Network, place: { folder: string; bundle: string | undefined }) => ToolSettings;

const BUNDLE_VARIABLES = [
  ...['SSL_CERT_FILE', 'CURL_CA_BUNDLE', 'GIT_SSL_CAINFO', 'REQUESTS_CA_BUNDLE', 'PIP_CERT'],
  ...['MAMBA_SSL_VERIFY', 'NODE_EXTRA_CA_CERTS', 'npm_config_cafile', 'CARGO_HTTP_CAINFO'],
];

const common: Tool = (network, { bundle }) => ({
  env: {
    ...proxyVariables(network),
    ...Object.fromEntries(BUNDLE_VARIABLES.map((name) => [name, bundle])),
    MAMBA_CHANNEL_ALIAS: network.mirrors.conda,
    PIP_INDEX_URL: network.mirrors.pypi,
    PIP_TRUSTED_HOST: network.mirrors.pypi?.startsWith('http:') ? new URL(network.mirrors.pypi).host : undefined,
    UV_DEFAULT_INDEX: network.mirrors.pypi,
    GOPROXY: network.mirrors.go,
  },
});

function debianSources(mirror: string): string[] {
  const suites = { bookworm: 'debian', 'bookworm-updates': 'debian', 'bookworm-security': 'debian-security' };
  return Object.entries(suites).map(([suite, archive]) => `deb ${mirror}/${archive} ${suite} main`);
}

/** apt decodes a source's address before it looks for the login in it, so that goes in a file of its own. */
const apt: Tool = ({ mirrors: { debian } }, { folder, bundle }) => {
  const { url, login } = debian ? splitLogin(debian) : {};
  const settings = [
    ...(bundle ? [`Acquire::https::CAInfo "${bundle}";`] : []),
    ...(url ? [`Dir::Etc::sourcelist "${folder}/sources.list";`, 'Dir::Etc::sourceparts "/dev/null";'] : []),
    ...(login ? [`Dir::Etc::netrc "${folder}/apt-auth.conf";`] : []),
  ];
  return {
    env: { APT_CONFIG: `${folder}/apt.conf` },
    files: {
      'apt.conf': settings.join('\n'),
      'sources.list': url ? debianSources(url).join('\n') : '',
      'apt-auth.conf': url && login ? `machine ${url} login ${login.user} password ${login.password}\n` : '',
    },
  };
};

const javascript: Tool = ({ proxy, mirrors }, { folder }) => {
  const berryProxy = { YARN_HTTP_PROXY: proxy.http, YARN_HTTPS_PROXY: proxy.https };
  if (!mirrors.npm) return { env: berryProxy };
  const { url, login } = splitLogin(mirrors.npm);
  const scope = `${url.replace(/^https?:/, '')}/:`;
  const auth = login && [
    `${scope}username=${JSON.stringify(login.user)}`,
    `${scope}_password=${Buffer.from(login.password).toString('base64')}`,
    `${scope}always-auth=true`,
    'always-auth=true',
  ];
  // A lockfile names the public registry in each entry. The task layer checks the project's own out again.
  const redirect = `s#https?://registry\\.(npmjs\\.org|yarnpkg\\.com)/#${url.replace(/[#&\\]/g, '\\$&')}/#`;
  const lockfiles = `find ${WORKDIR} -name node_modules -prune -o -type f -regex '.*/\\(yarn.lock\\|package-lock.json\\)'`;
  return {
    env: {
      ...berryProxy,
      npm_config_registry: `${url}/`,
      npm_config_userconfig: `${folder}/npmrc`,
      YARN_NPM_REGISTRY_SERVER: url,
      YARN_UNSAFE_HTTP_WHITELIST: new URL(url).hostname,
      YARN_NPM_AUTH_IDENT: login?.basic,
      YARN_NPM_ALWAYS_AUTH: login && 'true',
    },
    files: { npmrc: [`registry=${url}/`, ...(auth ?? []), ''].join('\n') },
    before: [`${lockfiles} -exec sed -i -E ${shellWords(redirect)} {} + 2> /dev/null`],
  };
};

/** Cargo takes a replaced source only from a file, and recipes fetch with their Cargo home in /tmp. */
const cargo: Tool = ({ mirrors: { crates } }, { folder }) => {
  if (!crates) return {};
  const { url, login } = splitLogin(crates);
  const token = login && `Basic ${login.basic}`;
  const mirror = { index: `sparse+${url}/`, 'credential-provider': 'cargo:token' };
  return {
    env: { CARGO_REGISTRIES_MIRROR_INDEX: mirror.index, CARGO_REGISTRIES_MIRROR_TOKEN: token },
    files: { 'cargo.toml': toml({ registries: { mirror }, source: { 'crates-io': { 'replace-with': 'mirror' } } }) },
    before: [`install -D ${folder}/cargo.toml /tmp/cargo/config.toml`],
  };
};

function javaProxies({ proxy }: Network) {
  const exceptions = (proxy.exceptions ?? '').split(/[\s,]+/).filter(Boolean);
  const nonProxyHosts = exceptions.flatMap((host) => [host, `*.${host.replace(/^\*?\./, '')}`]).join('|');
  return (['http', 'https'] as const).flatMap((protocol) => {
    const address = proxy[protocol];
    if (!address) return [];
    const { hostname: host, port } = new URL(address);
    const { user: username, password } = splitLogin(address).login ?? {};
    return [{ id: protocol, protocol, host, port: port || '80', username, password, nonProxyHosts }];
  });
}

/** Java reads none of the usual variables, and has a key store of its own. */
const java: Tool = (network, { folder, bundle }) => {
  const store = `${folder}/java-authorities`;
  const properties = javaProxies(network).flatMap(({ protocol, host, port, username, password, nonProxyHosts }) =>
    Object.entries({ proxyHost: host, proxyPort: port, proxyUser: username, proxyPassword: password, nonProxyHosts })
      .filter(([, value]) => value)
      .map(([name, value = '']) => `"-D${protocol}.${name}=${value}"`),
  );
  if (bundle) properties.push(`-Djavax.net.ssl.trustStore=${store}`, '-Djavax.net.ssl.trustStorePassword=changeit');
  const makeStore = `if [[ ! -e ${store} ]] && keytool=$(command -v keytool); then
  cp "$(find "$(dirname "$(readlink -f "$keytool")")/.." -name cacerts | head -1)" ${store}
  for file in ${folder}/authority-*.pem; do
    keytool -importcert -noprompt -storepass changeit -alias "$file" -file "$file" -keystore ${store} &> /dev/null
  done
fi`;
  return { env: { JAVA_TOOL_OPTIONS: properties.join(' ') || undefined }, before: bundle ? [makeStore] : [] };
};

const maven: Tool = (network, { folder }) => {
  const proxy = javaProxies(network);
  const { url, login } = network.mirrors.maven ? splitLogin(network.mirrors.maven) : {};
  if (!url && proxy.length === 0) return {};
  // Maven records where each artifact came from by id, and offline it would refuse one from any other.
  const id = 'central';
  const settings = {
    proxies: { proxy },
    mirrors: { mirror: url && { id, mirrorOf: id, url } },
    servers: { server: login && { id, username: login.user, password: login.password } },
  };
  return {
    env: { MAVEN_ARGS: `--global-settings ${folder}/maven.xml` },
    files: { 'maven.xml': new XMLBuilder().build({ settings }) },
  };
};

export const TOOLS = [common, apt, javascript, cargo, java, maven];
