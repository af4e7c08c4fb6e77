import { say } from './output/terminal.ts';

/** `npm start` passes a Ctrl-C on, so one keypress can arrive twice. */
const SAME_KEYPRESS_MS = 1000;

/** Resolves at the first Ctrl-C or SIGTERM. A later one ends the process at once. */
export function interrupted(): Promise<'interrupted'> {
  return new Promise((resolve) => {
    let first: number | undefined;
    for (const signal of ['SIGINT', 'SIGTERM'] as const) {
      process.on(signal, () => {
        first ??= Date.now();
        resolve('interrupted');
        if (Date.now() - first < SAME_KEYPRESS_MS) return;
        say('Stopped without cleaning up.');
        process.exit(130);
      });
    }
  });
}

/** The same as an abort signal, for work that has files or containers to clean up. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  void interrupted().then(() => controller.abort(new Interrupted('Stopped.')));
  return controller.signal;
}

export class Interrupted extends Error {}

const STOP_WITHIN_MS = 4000;

/**
 * Exits after a few seconds, even if clean-up is stuck on a service that does not answer. Returns a function to call
 * once clean-up is done. `messages` are printed then, or when time runs out.
 */
export function exitSoon(code: number, ...messages: string[]): () => void {
  process.exitCode = code;
  const printMessages = () => messages.splice(0).forEach((line) => say(line));
  setTimeout(() => {
    printMessages();
    process.exit(code);
  }, STOP_WITHIN_MS).unref();
  return printMessages;
}
