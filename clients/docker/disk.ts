import { Fault } from '../../core/domain/errors.ts';
import type { DiskSpace } from '../../core/image/disk-budget.ts';
import { runContainer } from './container.ts';
import type { Engine } from './engine.ts';

const LIMITS = { timeoutSeconds: 60, memoryMb: 64, maxProcesses: 32, maxOutputMb: 1, maxDiskMb: 1 };

/** Measured from inside a container, as the engine may be on another machine. */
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
