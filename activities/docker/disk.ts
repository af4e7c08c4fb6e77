import { Fault } from '../../core/errors.ts';
import { DISK_FULL } from '../faults.ts';
import { runContainer } from './container.ts';
import type { Engine } from './engine.ts';

export function diskFull(): Fault {
  return new Fault('disk-full', 'Docker\'s disk is full. Make room with "taskmill prune".');
}

/** Whether a run that speaks of a full disk is to be believed. A test, or a prediction, can print the same words. */
export async function ranOutOfDisk(engine: Engine, log: string, leastFreeGb: number, signal: AbortSignal) {
  if (!DISK_FULL.test(log)) return false;
  const command = ['df', '-k', '--output=avail,iavail,itotal', '/'];
  const limits = { timeoutSeconds: 60, memoryMb: 64, maxProcesses: 32 };
  const df = await runContainer(engine, { image: engine.baseImage, command, network: 'none', limits }, signal);
  const [freeKb = 0, freeInodes = 0, inodes = 0] = (df.log.match(/\d+/g) ?? []).map(Number);
  return freeKb < leastFreeGb * 2 ** 20 || freeInodes < inodes / 20;
}
