import { setMaxListeners } from 'node:events';

/**
 * A signal that is aborted with `source`, until it is unlinked. On Node 20, each `AbortSignal.any` leaves a reference on
 * its sources for as long as they live, so one that lives as long as the process must be passed on like this.
 */
export function linkedSignal(source: AbortSignal): { signal: AbortSignal; unlink: () => void } {
  const own = new AbortController();
  const abort = () => own.abort(source.reason);
  // There is one listener for each piece of work under way, and Node would warn at ten.
  setMaxListeners(0, source);
  if (source.aborted) abort();
  else source.addEventListener('abort', abort);
  return { signal: own.signal, unlink: () => source.removeEventListener('abort', abort) };
}
