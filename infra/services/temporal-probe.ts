import { connect, type IncomingHttpHeaders } from 'node:http2';
import type { TemporalSettings } from '../temporal-settings.ts';

const TIMEOUT_MS = 10_000;

/**
 * Rejects unless the server answers, accepts the credentials and has the namespace. This is one gRPC call made
 * directly, because loading the SDK's client takes several times as long as all of a command's other checks.
 */
export async function probeTemporal({ address, namespace, tls, apiKey }: TemporalSettings): Promise<void> {
  const { serverNameOverride, serverRootCACertificate, clientCertPair } = tls === false ? {} : (tls ?? {});
  const session = connect(`${tls ? 'https' : 'http'}://${address}`, {
    ...(serverNameOverride && { servername: serverNameOverride }),
    ca: serverRootCACertificate,
    cert: clientCertPair?.crt,
    key: clientCertPair?.key,
  });
  try {
    await new Promise<void>((resolve, reject) => {
      session.on('error', reject);
      const call = session.request(
        {
          ':method': 'POST',
          ':path': '/temporal.api.workflowservice.v1.WorkflowService/DescribeNamespace',
          'content-type': 'application/grpc',
          te: 'trailers',
          'temporal-namespace': namespace,
          ...(apiKey && { authorization: `Bearer ${apiKey}` }),
        },
        { signal: AbortSignal.timeout(TIMEOUT_MS) },
      );
      const readStatus = ({ 'grpc-status': status, 'grpc-message': message }: IncomingHttpHeaders) => {
        if (status === '0') resolve();
        else if (status !== undefined) reject(new Error(String(message ?? status)));
      };
      call.on('response', readStatus).on('trailers', readStatus);
      call.on('error', (error: Error) => reject(error.cause instanceof Error ? error.cause : error));
      call.on('close', () => reject(new Error('what listens there is not Temporal')));
      call.resume().end(describeNamespaceRequest(namespace));
    });
  } finally {
    session.destroy();
  }
}

/** A gRPC frame around a protobuf message whose field 1 is the name, with its length as a two-byte varint. */
function describeNamespaceRequest(namespace: string): Buffer {
  const name = Buffer.from(namespace);
  const header = Buffer.from([0, 0, 0, 0, 0, 0x0a, 0x80 | (name.length & 0x7f), name.length >> 7]);
  header.writeUInt32BE(name.length + 3, 1);
  return Buffer.concat([header, name]);
}
