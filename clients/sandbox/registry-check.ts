import { Config } from '../../core/domain/collections/config.ts';
import { NETWORK_FOLDER, ONLINE } from '../../core/image/network/build-files.ts';
import {
  REGISTRIES,
  REGISTRY_NAMES,
  splitLogin,
  type Network,
  type Registry,
} from '../../core/image/network/network.ts';
import { shellWords } from '../../core/util/shell.ts';
import { lastLines, oneLine } from '../../core/util/text.ts';
import { ensureRoot } from './layers.ts';
import type { Sandbox } from './sandbox.ts';

export interface RegistryCheck {
  registry: Registry;
  /** Without any login. */
  url: string;
  problem?: string;
}

const SCRIPT = `${NETWORK_FOLDER}/check.sh`;
const CURL = `curl --silent --show-error --fail --location --max-time 30 --range 0-999 --output /dev/null \\
  --write-out '; the proxy answered %{http_connect}'`;

/** Fetches a file from each registry or its mirror, from inside a container that is set up as a build's is. */
export async function checkRegistries(sandbox: Sandbox, { mirrors }: Network): Promise<RegistryCheck[]> {
  const { tests } = Config.parse({});
  const signal = new AbortController().signal;
  const root = await ensureRoot(sandbox, signal);
  if (root.outcome !== 'built') throw new Error(`The root image does not build: ${oneLine(lastLines(root.log, 5))}`);

  const addressOf = (registry: Registry) => mirrors[registry] ?? REGISTRIES[registry].url;
  const lines = REGISTRY_NAMES.map((registry) => {
    const url = shellWords(`${addressOf(registry)}/${REGISTRIES[registry].sample}`);
    return `(why=$(${CURL} ${url} 2>&1) && echo ${registry} ok || echo ${registry} $why) &`;
  });
  const files = [{ path: SCRIPT, content: Buffer.from([...lines, 'wait'].join('\n')) }];
  const job = { image: root.tag, command: [...ONLINE, 'bash', SCRIPT], files, limits: tests };
  const { log } = await sandbox.run({ ...job, network: 'build' }, signal);
  return REGISTRY_NAMES.map((registry) => {
    const answer = new RegExp(`^${registry} (.*)`, 'm').exec(log)?.[1] ?? oneLine(log);
    return {
      registry,
      url: splitLogin(addressOf(registry)).url,
      problem: answer === 'ok' ? undefined : answer.replace(/ ?; the proxy answered [02]00$/, ''),
    };
  });
}
