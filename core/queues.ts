// This file has no imports: workflows load it.

/** Served by every `taskmill worker`. */
export const SHARED_QUEUE = 'taskmill';

/** Served only by the command that runs this collection, so that its token, folders and Ctrl-C are its own. */
export function privateQueue(collectionId: string): string {
  return `taskmill-${collectionId}`;
}

/** Container work has a queue of its own, with few slots, so that it never starves the quick work. */
export function containerQueue(queue: string): string {
  return `${queue}-containers`;
}

export function collectionWorkflowId(collectionId: string): string {
  return `collection/${collectionId}`;
}

/** Tells a running collection that work has been added. */
export const WAKE_SIGNAL = 'wake';
