// This file has no imports: workflows load it.

/** Served by every `taskmill worker`. */
export const SHARED_QUEUE = 'taskmill';

/** Served only by the command that runs this collection or evaluation, so that its token, folders and Ctrl-C are its own. */
export function privateQueue(id: string): string {
  return `taskmill-${id}`;
}

/** Container work has a queue of its own, with few slots, so that it never starves the quick work. */
export function containerQueue(queue: string, architecture: string): string {
  return `${queue}-containers-${architecture}`;
}

/** Served by the workers of one Docker engine, for work whose images are there. */
export function hostQueue(host: string): string {
  return `taskmill-host-${host}`;
}

/** Why a command ended a workflow, which the command that was following it then says. */
export const CANCELLED = 'cancelled';

/** Tells a running workflow that work has been added. */
export const WAKE_SIGNAL = 'wake';

export function candidateWorkflowId(collectionId: string, candidateId: number): string {
  return `candidate/${collectionId}/${candidateId}`;
}
