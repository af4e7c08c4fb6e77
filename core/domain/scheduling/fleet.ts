/** A worker sends a heartbeat every five seconds, and counts as dead after this long without one. */
export const LOST_AFTER_SECONDS = 30;

export interface FleetWorker {
  id: string;
  name: string;
  queue: string;
  host: string | null;
  architecture: string | null;
  slots: number;
  busy: number;
  problem: string | null;
  state: 'working' | 'paused' | 'lost' | 'stopped';
  secondsSinceSeen: number;
}

/** The engines that can take a queue's container work just now, each with its workers' slots added up. */
export function readyHosts(workers: readonly FleetWorker[], queue: string, architecture: string | null) {
  const hosts = new Map<string, { slots: number; busy: number }>();
  for (const { host, slots, busy, ...worker } of workers) {
    if (!host || worker.state !== 'working' || worker.queue !== queue || worker.architecture !== architecture) continue;
    const before = hosts.get(host) ?? { slots: 0, busy: 0 };
    hosts.set(host, { slots: before.slots + slots, busy: before.busy + busy });
  }
  return hosts;
}
export type Hosts = ReturnType<typeof readyHosts>;

export function totalSlots(hosts: Hosts): number {
  return [...hosts.values()].reduce((all, { slots }) => all + slots, 0);
}

/** One of the ready hosts that have an image, if there is any choice. `spread` shares work out among them. */
export function preferredHost(hosts: Hosts, holders: readonly string[], spread: number): string | undefined {
  const ready = holders.filter((host) => hosts.has(host)).sort();
  return hosts.size > 1 ? ready[spread % ready.length] : undefined;
}

/** Work that has begun waits for its host while that is alive. Other work waits only while no other host has an idle slot. */
export function isWorthWaitingFor(hosts: Hosts, host: string, hasBegun: boolean): boolean {
  const isAnotherIdle = [...hosts].some(([other, { slots, busy }]) => other !== host && busy < slots);
  return hosts.has(host) && (hasBegun || !isAnotherIdle);
}

const MEMORY_PER_SLOT = 4 * 2 ** 30;

export function slotsFor(cores: number, memoryBytes: number): number {
  return Math.max(1, Math.min(cores, Math.round(memoryBytes / MEMORY_PER_SLOT)));
}
