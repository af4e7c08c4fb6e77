import { simpleGit } from 'simple-git';
import { Fault, messageOf } from '../../core/errors.ts';
import { lastLines, oneLine } from '../../core/text.ts';

export interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

export interface Git {
  bytes(args: string[], options?: GitOptions): Promise<Buffer>;
  /** Without the final line break. A command that answers "no" by its exit code alone gives an empty string. */
  text(args: string[], options?: GitOptions): Promise<string>;
  lines(args: string[], options?: GitOptions): Promise<string[]>;
}

const STALL_MS = 20 * 60_000;

/** The user's own git settings must not change a patch or a listing. */
export const NO_USER_CONFIG = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

export function gitIn(folder: string, baseEnv: Record<string, string> = {}): Git {
  async function bytes(args: string[], { input, env, signal }: GitOptions = {}): Promise<Buffer> {
    // GIT_DIR and its kin would point git at another repository; the TLS settings are needed to reach the remote.
    const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!SSL_)/.test(name));
    const variables = { ...Object.fromEntries(inherited), LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', ...baseEnv, ...env };
    const chunks: Buffer[] = [];
    try {
      await simpleGit({
        baseDir: folder,
        abort: signal,
        input: () => input,
        allowEnvironment: Object.keys(variables),
        allowConfig: ['core.attributesFile', 'http.*.extraHeader', 'gc.auto', 'maintenance.auto'],
        // Neither comes from a stranger: the template is always empty, and the settings are our own.
        unsafe: { allowUnsafeTemplateDir: true, allowUnsafeConfigEnvCount: true },
        timeout: { block: STALL_MS },
        // By default simple-git gives up on output 50 ms after git exits, which a busy machine can exceed.
        completion: { onClose: true, onExit: false },
        errors: (error, { stdErr }) => (error && stdErr.length > 0 ? Buffer.concat(stdErr) : error),
      })
        .env(variables)
        .outputHandler((_command, stdout) => stdout.on('data', (chunk: Buffer) => chunks.push(chunk)))
        .raw(args);
    } catch (error) {
      signal?.throwIfAborted();
      throw new Fault('git-error', `git ${args[0] ?? ''}: ${oneLine(lastLines(messageOf(error), 3))}`);
    }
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
