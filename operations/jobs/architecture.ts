import type { Sandbox } from '../../clients/sandbox/sandbox.ts';
import type { Collection } from '../../core/domain/collections/collection.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { architectureOf } from '../../core/image/architectures.ts';
import type { Database } from '../../prisma/store/database.ts';
import { listServingWorkers } from '../../prisma/store/workers.ts';

/** A collection keeps its architecture. A new one takes the one asked for, or the engine's, the workers' or this machine's. */
export async function chooseArchitecture(
  db: Database,
  known: Collection | undefined,
  { asked, sandbox }: { asked?: string; sandbox?: Sandbox },
): Promise<string> {
  if (known?.architecture && asked && asked !== known.architecture) {
    throw new UsageError(`${known.name} is for ${known.architecture}. Start another collection for ${asked}.`);
  }
  const chosen = known?.architecture ?? asked ?? sandbox?.architecture ?? (await fleetArchitecture(db));
  if (sandbox && sandbox.architecture !== chosen) {
    throw new UsageError(
      `The collection is for ${chosen}, and this Docker engine is ${sandbox.architecture}. Add --detach, or set DOCKER_HOST.`,
    );
  }
  return chosen;
}

async function fleetArchitecture(db: Database): Promise<string> {
  const serving = await listServingWorkers(db);
  const [only = architectureOf(process.arch), other] = new Set(
    serving.flatMap(({ architecture }) => architecture ?? []),
  );
  if (other)
    throw new UsageError(`There are workers for ${only} and for ${other}. Choose with "collect --architecture".`);
  return only;
}
