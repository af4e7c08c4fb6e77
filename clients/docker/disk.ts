import { Fault } from '../../core/domain/errors.ts';
import type { DiskSpace } from '../../core/image/disk-budget.ts';
import { DISK_FULL } from '../faults.ts';
import { runContainer } from './container.ts';
import type { Engine } from './engine.ts';

const LIMITS = { timeoutSeconds: 60, memoryMb: 64, maxProcesses: 32, maxOutputMb: 1, maxDiskMb: 1 };

export function diskFull(): Fault {
  return new Fault('disk-full', 'Docker\'s disk is full. Make room with "taskmill prune".');
}

/** Asked from inside a container, as the engine may be on another machine. */
export async function measureDisk(engine: Engine, signal: AbortSignal): Promise<DiskSpace> {
  const command = ['stat', '--file-system', '--format=%S %b %a %c %d', '/'];
  const job = { image: engine.baseImage, command, network: 'none' as const, limits: LIMITS };
  const { exitCode, log } = await runContainer(engine, job, signal);
  if (exitCode !== 0) throw new Fault('docker-error', `Docker could not say how full its disk is: ${log}`);
  const [blockSize = 0, blocks = 0, free = 0, inodes = 0, freeInodes = 0] = log.split(' ').map(Number);
  // Packages are many small files, so inodes may run out first. Some file systems have no count of them.
  const freeBlocks = inodes > 0 ? Math.min(free, freeInodes * 4) : free;
  return { totalBytes: blocks * blockSize, freeBytes: freeBlocks * blockSize };
}

export function isFull({ freeBytes }: DiskSpace): boolean {
  return freeBytes < 100 * 2 ** 20;
}

/** Whether a run that speaks of a full disk is to be believed. A test, or a prediction, can print the same words. */
export async function ranOutOfDisk(engine: Engine, log: string, leastFreeGb: number, signal: AbortSignal) {
  return DISK_FULL.test(log) && (await measureDisk(engine, signal)).freeBytes < leastFreeGb * 2 ** 30;
}
