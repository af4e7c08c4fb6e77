// A worker takes container work from two queues, its host's and everyone's, into one set of slots.
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ActivitySlotInfo, CustomSlotSupplier, WorkerTuner } from '@temporalio/worker';
import pLimit, { type LimitFunction } from 'p-limit';
import type { WithoutSlot } from '../activities/services.ts';

/**
 * An activity that waits without a slot cannot move to another host, so a worker holds only this many for each slot.
 */
const MAX_WAITING_PER_SLOT = 3;
/**
 * After such a wait, queued activities go first, as they are often nearer a verdict. The waiter goes on once a slot
 * has been idle for `idleMs`, or after `atMostMs`.
 */
const YIELD = { idleMs: 1000, atMostMs: 120_000 };

export class Slots {
  readonly size: number;
  readonly #limit: LimitFunction;
  #taken = 0;
  #waiting = 0;
  #problem: string | null = null;
  readonly #changes = new EventEmitter();
  /** Resolves when the first task comes. */
  readonly begun: Promise<unknown> = once(this.#changes, 'task');

  constructor(size: number) {
    this.size = size;
    this.#limit = pLimit(size);
  }

  get busy(): number {
    return this.#limit.activeCount;
  }

  /** Both queues may answer at once, and then one task waits here. */
  async run<T>(work: (withoutSlot: WithoutSlot) => Promise<T>): Promise<T> {
    this.#changes.emit('task');
    let release = await this.#acquire();
    try {
      return await work(async (wait) => {
        release();
        this.#waiting++;
        this.#changes.emit('change');
        try {
          const result = await wait;
          release = await this.#acquireLast();
          return result;
        } finally {
          this.#waiting--;
        }
      });
    } finally {
      release();
    }
  }

  /** Returns the function that frees the slot again. */
  #acquire(): Promise<() => void> {
    return new Promise((acquired) => void this.#limit(() => new Promise<void>((release) => acquired(release))));
  }

  async #acquireLast(): Promise<() => void> {
    const deadline = Date.now() + YIELD.atMostMs;
    let busyAt = Date.now();
    while (Date.now() < Math.min(busyAt + YIELD.idleMs, deadline)) {
      await sleep(100);
      if (this.busy >= this.size) busyAt = Date.now();
    }
    return this.#acquire();
  }

  /** While it is set no work is taken, as a broken host would fail its way through the whole queue. */
  get problem(): string | null {
    return this.#problem;
  }

  set problem(problem: string | null) {
    this.#problem = problem;
    this.#changes.emit('change');
  }

  /** For a worker with one poller. It polls only while a slot is free, and has been for `pollDelayMs`. */
  tuner(pollDelayMs: number): WorkerTuner {
    let polling = 0;
    const needingSlots = () => this.#taken - Math.min(this.#waiting, MAX_WAITING_PER_SLOT * this.size);
    const isFree = () => needingSlots() + polling < this.size && !this.#problem;
    const supplier: CustomSlotSupplier<ActivitySlotInfo> = {
      type: 'custom',
      reserveSlot: async (_context, signal) => {
        while (!isFree()) {
          await once(this.#changes, 'change', { signal });
          await sleep(pollDelayMs, undefined, { signal });
        }
        polling++;
        return {};
      },
      tryReserveSlot: () => null,
      markSlotUsed: () => {
        polling--;
        this.#taken++;
      },
      releaseSlot: ({ slotInfo }) => {
        if (slotInfo) this.#taken--;
        else polling--;
        this.#changes.emit('change');
      },
    };
    const unused = { type: 'fixed-size', numSlots: 2 } as const;
    return {
      activityTaskSlotSupplier: supplier,
      workflowTaskSlotSupplier: unused,
      localActivityTaskSlotSupplier: unused,
      nexusTaskSlotSupplier: unused,
    };
  }
}
