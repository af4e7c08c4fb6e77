import type { JobMonitor } from '../operations/jobs/run-job.ts';
import { exitSoon, interrupted } from './interrupt.ts';
import { showProgress } from './output/progress.ts';

/** The flags of every command that starts a job. */
export interface JobFlags {
  detach?: boolean;
  json?: boolean;
}

/** Follows a job in the terminal, where Ctrl-C stops it. */
export const monitor: JobMonitor = {
  interrupted,
  showProgress,
  onStop: (reason, message) => exitSoon(reason === 'interrupted' ? 130 : 1, message),
};
