// The files that tell a build about its host's network. They lie in a volume, which no image includes.
import { shellWords } from '../../util/shell.ts';
import { secretsOf, type Network } from './network.ts';
import { TOOLS } from './tool-settings.ts';

export const NETWORK_FOLDER = '/run/taskmill';
/** Where the volume that the repository's dependency builds share is mounted, if the build has one. */
export const CACHE_FOLDER = `${NETWORK_FOLDER}/cache`;

/**
 * Of npm's cache, only what it checks against a checksum is shared. `tmp` must be on the same disk. The install program
 * keeps the packages of Yarn and pnpm in the same store.
 */
const SHARE_DOWNLOADS = `if [[ -d ${CACHE_FOLDER} ]]; then
  mkdir -p /tmp/npm/_cacache ${CACHE_FOLDER}/{content-v2,tmp} && ln -sf ${CACHE_FOLDER}/{content-v2,tmp} /tmp/npm/_cacache/
  export SHARED_TARBALLS=${CACHE_FOLDER}
fi`;

/** Runs the command that follows it with the network's settings. */
export const ONLINE = ['/bin/bash', `${NETWORK_FOLDER}/online.sh`];
/** Blanks any login that a step wrote down, as some tools do in their records and logs. */
export const SCRUB = ['/bin/bash', `${NETWORK_FOLDER}/scrub.sh`];

const SECRETS = `${NETWORK_FOLDER}/secrets`;
/** The length stays, so that a binary file is not damaged. */
const BLANK = `BEGIN { open my $file, "<", "${SECRETS}"; @secrets = split /\\n/, <$file> }
for my $secret (@secrets) { s/\\Q$secret/"x" x length $secret/ge }`;
const SCRUB_SCRIPT = `[[ -s ${SECRETS} ]] || exit 0
find / -xdev -type f -newercc ${SECRETS} -print0 | LC_ALL=C xargs -0r grep -lZF -f ${SECRETS} |
  xargs -0r perl -0777 -i -pe ${shellWords(BLANK)}
`;

/** As PEM. */
export interface Authorities {
  usual: readonly string[];
  extra: readonly string[];
}

/** The text of each network settings file, by its name. */
export function networkFiles(network: Network, { usual, extra }: Authorities): Record<string, string> {
  const bundle = extra.length > 0 ? `${NETWORK_FOLDER}/authorities.pem` : undefined;
  const tools = TOOLS.map((tool) => tool(network, { folder: NETWORK_FOLDER, bundle }));
  const variables = tools
    .flatMap(({ env = {} }) => Object.entries(env))
    .flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  const online = [
    SHARE_DOWNLOADS,
    ...tools.flatMap(({ before = [] }) => before),
    shellWords('export', ...variables),
    'exec "$@"',
  ];
  return Object.fromEntries([
    ...tools.flatMap(({ files = {} }) => Object.entries(files)),
    ...extra.map((pem, i) => [`authority-${i}.pem`, pem] as const),
    ['authorities.pem', bundle ? [...usual, ...extra].join('\n') : ''],
    ['secrets', secretsOf(network).join('\n')],
    ['online.sh', `${online.join('\n')}\n`],
    ['scrub.sh', SCRUB_SCRIPT],
  ]);
}
