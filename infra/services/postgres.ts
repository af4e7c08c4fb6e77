import { Fault, UsageError } from '../../core/domain/errors.ts';
import type { Say } from '../programs.ts';
import type { Settings } from '../settings.ts';
import { ensureDaemon } from './daemon.ts';
import { describeFailure } from './failures.ts';
import { migrate } from './migrations.ts';
import { connect } from './postgres-client.ts';
import { postgresServer, privateDatabaseUrl } from './postgres-server.ts';

/** The URL of a database that answers and has every migration. */
export async function ensurePostgres(settings: Settings, say: Say): Promise<string> {
  const url = settings.databaseUrl ?? privateDatabaseUrl(await ensureDaemon(postgresServer, settings, say));
  const client = await connect(url).catch((error: unknown) => {
    const why = describeFailure(error);
    throw settings.databaseUrl
      ? new UsageError(
          `Cannot use the database at DATABASE_URL (${why}). Correct it, or unset it for a private server.`,
        )
      : new Fault('database-error', `PostgreSQL stopped answering (${why}). Run the command again.`);
  });
  try {
    await migrate(client, url, settings, say);
    return url;
  } catch (error) {
    if (error instanceof UsageError || error instanceof Fault) throw error;
    throw new Fault('database-error', `Cannot check the database's migrations (${describeFailure(error)}).`);
  } finally {
    await client.end();
  }
}
