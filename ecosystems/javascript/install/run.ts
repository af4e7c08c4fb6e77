import { spawn } from 'node:child_process';

export interface Command {
  argv: string[];
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  timeoutSeconds?: number;
  /** Print its output as it comes. */
  isShown?: boolean;
}

/** Failures are at the end of the output. */
const KEPT_CHARACTERS = 200_000;

export function run({ argv: [program = '', ...args], env, cwd, timeoutSeconds, isShown }: Command) {
  return new Promise<{ succeeded: boolean; output: string }>((resolve) => {
    // With a group of its own, a command that takes too long is ended with all that it started.
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: Boolean(timeoutSeconds),
    });
    let output = '';
    const note = (text: string) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
      if (isShown) process.stdout.write(text);
    };
    const end = () => {
      note(`It was ended after ${timeoutSeconds ?? 0} seconds.\n`);
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    };
    const timer = timeoutSeconds && setTimeout(end, timeoutSeconds * 1000);
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', note);
    child.on('error', ({ message }) => note(`${message}\n`));
    // A script may leave a daemon behind, which would keep the pipes open.
    child.on('exit', () => {
      clearTimeout(timer);
      setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 2000).unref();
    });
    child.on('close', (status) => {
      clearTimeout(timer);
      resolve({ succeeded: status === 0, output });
    });
  });
}
