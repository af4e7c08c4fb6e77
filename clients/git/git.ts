import type { Readable } from 'node:stream';
import { simpleGit } from 'simple-git';
import { Fault, messageOf } from '../../core/domain/errors.ts';
import { lastLines, oneLine, withoutCredentials } from '../../core/util/text.ts';

export interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  signal?: AbortSignal;
  /** Past this much output git is stopped, and `TooLarge` is thrown. */
  maxBytes?: number;
}

export class TooLarge extends Fault {}

export interface Git {
  bytes(args: string[], options?: GitOptions): Promise<Buffer>;
  /** Without the final line break. A command that answers "no" by its exit code alone gives an empty string. */
  text(args: string[], options?: GitOptions): Promise<string>;
  lines(args: string[], options?: GitOptions): Promise<string[]>;
}

const STALL_MS = 20 * 60_000;
/** Output is limited, as a few small git objects can describe a tree of any size. */
const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
/** No protocol is allowed but where a fetch is meant: a partial clone would run the programs that its settings name. */
const FIXED_ENV = { LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', GIT_ALLOW_PROTOCOL: 'none' };

/** The user's own git settings must not change a patch or a listing. */
export const NO_USER_CONFIG = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** For commands that hold a whole tree in memory before they print. It stops them at about a million files. */
export const BOUNDED_TREES = { GIT_ALLOC_LIMIT: '12m' };

export function gitIn(folder: string, baseEnv: Record<string, string> = {}, onUse?: () => void): Git {
  async function bytes(args: string[], options: GitOptions = {}): Promise<Buffer> {
    const { input, env, signal, maxBytes = MAX_OUTPUT_BYTES } = options;
    // GIT_DIR and similar variables would point git at another repository. The TLS settings are needed to reach the
    // remote.
    const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!SSL_)/.test(name));
    const variables = { ...Object.fromEntries(inherited), ...FIXED_ENV, ...baseEnv, ...env };
    const chunks: Buffer[] = [];
    let size = 0;
    onUse?.();
    function collect(this: Readable, chunk: Buffer): void {
      if ((size += chunk.length) > maxBytes) this.destroy();
      else chunks.push(chunk);
    }
    try {
      await simpleGit({
        baseDir: folder,
        abort: signal,
        input: () => input,
        allowEnvironment: Object.keys(variables),
        allowConfig: ['core.attributesFile', 'http.*.extraHeader', 'url.*.insteadOf', 'gc.auto', 'maintenance.auto'],
        // Neither is untrusted input: the template is always empty, and the settings are our own.
        unsafe: { allowUnsafeTemplateDir: true, allowUnsafeConfigEnvCount: true },
        timeout: { block: STALL_MS },
        // By default simple-git gives up on output 50 ms after git exits, which a busy machine can exceed.
        completion: { onClose: true, onExit: false },
        errors(error, { exitCode, stdErr }) {
          if (error) return stdErr.length > 0 ? Buffer.concat(stdErr) : error;
          // A killed git prints nothing, which simple-git would take for an empty answer.
          return exitCode === 0 || exitCode === 1 ? undefined : Buffer.from('it was killed');
        },
      })
        .env(variables)
        .outputHandler((_command, stdout) => {
          stdout.on('data', collect);
          // simple-git waits 50 ms more for a command that has printed nothing, though its output has ended.
          stdout.once('end', () => stdout.emit('data', Buffer.alloc(0)));
        })
        .raw(args);
    } catch (error) {
      signal?.throwIfAborted();
      const why = `git ${args[0] ?? ''}: ${oneLine(withoutCredentials(lastLines(messageOf(error), 3)))}`;
      if (size <= maxBytes) throw new (/allocate \d+ over limit/.test(why) ? TooLarge : Fault)('git-error', why);
    }
    if (size > maxBytes) throw new TooLarge('git-error', `git ${args[0] ?? ''} gave more than ${maxBytes} bytes`);
    return Buffer.concat(chunks);
  }
  const text = async (args: string[], options?: GitOptions) => (await bytes(args, options)).toString().trimEnd();
  return { bytes, text, lines: async (args, options) => (await text(args, options)).split('\n').filter(Boolean) };
}

/** Settings passed this way appear in no process listing and no file. */
export function configEnv(config: Record<string, string>): Record<string, string> {
  const entries = Object.entries(config).flatMap(([key, value], i): [string, string][] => [
    [`GIT_CONFIG_KEY_${i}`, key],
    [`GIT_CONFIG_VALUE_${i}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(entries.length / 2), ...Object.fromEntries(entries) };
}
