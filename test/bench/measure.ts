import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageFile } from '../../infra/package-files.ts';
import { stopServices } from '../../infra/services/index.ts';
import { readSettings, type Settings } from '../../infra/settings.ts';

/** With services of its own, so that nothing stored before counts. */
export async function inNewHome<T>(work: (settings: Settings) => Promise<T>): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'taskmill-bench-'));
  const settings = readSettings({ ...process.env, TASKMILL_HOME: home, DATABASE_URL: '', TEMPORAL_ADDRESS: '' });
  try {
    return await work(settings);
  } finally {
    await stopServices(settings);
    await rm(home, { recursive: true });
  }
}

/** Runs the built command. Its peak memory is the kernel's figure, so this needs Linux. */
export async function measure({ home }: Settings, args: string[], variables: Record<string, string> = {}) {
  const env = { TASKMILL_HOME: home, DATABASE_URL: '', TEMPORAL_ADDRESS: '', ...variables };
  const started = performance.now();
  const command = execa(process.execPath, [packageFile('dist/cli/main.js'), ...args], { env, stdin: 'ignore' });
  let peakMb = 0;
  const watch = setInterval(() => {
    if (command.exitCode !== null) return;
    const kilobytes = /^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${String(command.pid)}/status`, 'utf8'))?.[1];
    peakMb = Math.max(peakMb, Math.round(Number(kilobytes ?? 0) / 1024));
  }, 100);
  const { stdout } = await command.finally(() => clearInterval(watch));
  return { stdout, seconds: Number(((performance.now() - started) / 1000).toFixed(2)), peakMb };
}
