import { DefaultLogger, makeTelemetryFilterString, Runtime, type Logger } from '@temporalio/worker';
import { destination, pino } from 'pino';

/** The SDK says this of each queue that has only activities. */
const ROUTINE = /^No .* registered, not polling/;

/** Sends all logs, as JSON lines, to a file or a descriptor. Signals are left to the command. */
export function installRuntime(dest: string | number, metricsAddress?: string): Logger {
  // A full disk must not end the work, and what cannot be written is not kept for long.
  const stream = destination({ dest, mkdir: true, sync: true, maxLength: 2 ** 20 }).on('error', () => undefined);
  const formatters = { level: (level: string) => ({ level }) };
  const log = pino({ formatters, serializers: { error: pino.stdSerializers.err } }, stream);
  return Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger('INFO', ({ level, message, meta }) => {
      if (ROUTINE.test(message)) return;
      const { taskToken: _taskToken, ...fields } = meta ?? {};
      log[level.toLowerCase() as Lowercase<typeof level>](fields, message);
    }),
    telemetryOptions: {
      logging: { filter: makeTelemetryFilterString({ core: 'WARN' }), forward: {} },
      ...(metricsAddress && { metrics: { prometheus: { bindAddress: metricsAddress, countersTotalSuffix: true } } }),
    },
  }).logger;
}
