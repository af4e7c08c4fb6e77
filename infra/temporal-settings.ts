import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { UsageError } from '../core/domain/errors.ts';

/** `address`, `tls` and `apiKey` can be passed as they are to the SDK's `Connection` and `NativeConnection`. */
export interface TemporalSettings {
  address: string;
  namespace: string;
  tls?: false | TemporalTls;
  apiKey?: string;
}

interface TemporalTls {
  serverNameOverride?: string;
  serverRootCACertificate?: Buffer;
  clientCertPair?: { crt: Buffer; key: Buffer };
}

type Variables = Partial<Record<string, string>>;

/** Reads the variables that Temporal's own CLI and SDKs read. */
export function readTemporalSettings(given: Variables): TemporalSettings | undefined {
  if (given.TEMPORAL_ADDRESS === undefined) return undefined;
  const address = /:\d+$/.test(given.TEMPORAL_ADDRESS) ? given.TEMPORAL_ADDRESS : `${given.TEMPORAL_ADDRESS}:7233`;
  if (/[/@?#]/.test(address) || !URL.canParse(`http://${address}`)) {
    throw new UsageError('TEMPORAL_ADDRESS must look like host:7233.');
  }
  return {
    address,
    namespace: given.TEMPORAL_NAMESPACE ?? 'default',
    tls: readTls(given),
    apiKey: given.TEMPORAL_API_KEY,
  };
}

function readTls(given: Variables): TemporalSettings['tls'] {
  const asked = z.stringbool().optional().safeParse(given.TEMPORAL_TLS);
  if (!asked.success) throw new UsageError('TEMPORAL_TLS must be true or false.');
  if (asked.data === false) return false;

  const crt = readPem(given, 'TEMPORAL_TLS_CLIENT_CERT');
  const key = readPem(given, 'TEMPORAL_TLS_CLIENT_KEY');
  if (!crt !== !key) {
    throw new UsageError('Set both TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH, or neither.');
  }
  const tls = {
    serverNameOverride: given.TEMPORAL_TLS_SERVER_NAME,
    serverRootCACertificate: readPem(given, 'TEMPORAL_TLS_SERVER_CA_CERT'),
    clientCertPair: crt && key && { crt, key },
  };
  return asked.data || given.TEMPORAL_API_KEY || Object.values(tls).some(Boolean) ? tls : undefined;
}

function readPem(given: Variables, prefix: string): Buffer | undefined {
  const text = given[`${prefix}_DATA`];
  const path = given[`${prefix}_PATH`];
  if (text !== undefined) return Buffer.from(text);
  if (path === undefined) return undefined;
  try {
    return readFileSync(path);
  } catch {
    throw new UsageError(`${prefix}_PATH must name a file that you can read.`);
  }
}
