import { z } from 'zod';
import { Fault } from '../../../core/domain/errors.ts';
import { ONLINE } from '../../../core/image/network/build-files.ts';
import { parseJson } from '../../../core/util/json.ts';
import { lastLines, oneLine } from '../../../core/util/text.ts';
import type { ReleaseLines } from '../../../ecosystems/shared/release-lines.ts';
import type { ContainerContext } from '../../context.ts';
import { rootImage } from './images.ts';

const ANSWER_FILE = '/tmp/releases.json';
const MAX_ANSWER_BYTES = 16 * 2 ** 20;
const SEARCH = `MAMBA_ROOT_PREFIX=/tmp/mamba micromamba search --json --override-channels -c conda-forge "$1" > ${ANSWER_FILE}`;
/** A search reads the channel's whole index. */
const KEEP_MS = 6 * 3_600_000;

const Answer = z.object({
  /** `timestamp` is in seconds. */
  result: z.object({ pkgs: z.array(z.object({ version: z.string(), timestamp: z.number() })) }),
});

const answers = new Map<string, { releases: ReleaseLines; at: number }>();

/** As `Project.releasesOf`. It asks from a container, which has the mirror and proxy that builds will have. */
export async function releasesOf(ctx: ContainerContext, name: string, from: string): Promise<ReleaseLines> {
  const spec = `${name}>=${from}`;
  const known = answers.get(spec);
  if (known && Date.now() - known.at < KEEP_MS) return known.releases;
  const releases = await search(ctx, spec);
  answers.set(spec, { releases, at: Date.now() });
  return releases;
}

async function search(ctx: ContainerContext, spec: string): Promise<ReleaseLines> {
  const { sandbox, config, signal } = ctx;
  const root = await rootImage(ctx);
  const { outputs, log } = await sandbox.run(
    {
      image: root.id,
      command: [...ONLINE, 'bash', '-c', SEARCH, '-', spec],
      outputs: { [ANSWER_FILE]: MAX_ANSWER_BYTES },
      network: 'build',
      limits: { ...config.environment, timeoutSeconds: 600, maxOutputMb: 1 },
    },
    signal,
  );
  const answer = parseJson(Answer, outputs.get(ANSWER_FILE)?.toString() ?? '');
  if (!answer) {
    throw new Fault('registry-error', `conda-forge could not be asked for ${spec}: ${oneLine(lastLines(log, 5))}`);
  }
  return answer.result.pkgs.map(({ version, timestamp }) => ({
    version,
    released: new Date(timestamp * 1000).toISOString().slice(0, 10),
  }));
}
