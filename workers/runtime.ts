import { DefaultLogger, makeTelemetryFilterString, Runtime } from '@temporalio/worker';
import { destination, pino } from 'pino';

/** Sends Temporal's logs, as JSON lines, to a file or a descriptor. Signals are left to the command. */
export function installRuntime(dest: string | number): void {
  const log = pino({ serializers: { error: pino.stdSerializers.err } }, destination({ dest, mkdir: true, sync: true }));
  Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger('INFO', ({ level, message, meta }) => {
      const { taskToken: _taskToken, ...fields } = meta ?? {};
      log[level.toLowerCase() as Lowercase<typeof level>](fields, message);
    }),
    telemetryOptions: { logging: { filter: makeTelemetryFilterString({ core: 'WARN' }), forward: {} } },
  });
}
