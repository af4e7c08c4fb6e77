import { existsSync, readFileSync } from 'node:fs';

/** Where each version of cgroups shows a container its own counts. */
const EVENTS = ['/sys/fs/cgroup/pids.events', '/sys/fs/cgroup/pids/pids.events'];

/** How often the kernel has refused this container a new process. */
export function refusedForks(): number {
  const file = EVENTS.find((path) => existsSync(path));
  return Number(file && /^max (\d+)/.exec(readFileSync(file, 'utf8'))?.[1]) || 0;
}
