import { EnvHttpProxyAgent } from 'undici';
import { SetupError } from '../core/domain/errors.ts';
import type { FaultReason } from '../core/domain/vocabulary.ts';

/** Node's own fetch ignores HTTPS_PROXY. Callers set their own time limits. */
export function proxyAgent(ca: string[] | undefined, reason: FaultReason): EnvHttpProxyAgent {
  const tls = { connect: { ca }, requestTls: { ca }, proxyTls: { ca } };
  try {
    return new EnvHttpProxyAgent({ httpProxy: '', headersTimeout: 0, bodyTimeout: 0, ...tls });
  } catch {
    throw new SetupError(reason, 'HTTPS_PROXY is not a URL; write it as http://HOST:PORT.');
  }
}
