import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { withLock } from '../../infra/lock.ts';

/** A worker on the shared queue takes every test's detached work, so tests that have either take turns. */
export function ownSharedQueue(): Promise<void> {
  const finished = new Promise<void>((resolve) => onTestFinished(() => resolve()));
  return new Promise((granted, reject) => {
    withLock(join(inject('home'), 'shared-queue'), () => {
      granted();
      return finished;
    }).catch(reject);
  });
}
