import { UsageError } from '../../core/domain/errors.ts';
import { ensureTemporal } from '../../infra/services/index.ts';
import { listReviewers } from '../../prisma/store/reviewers.ts';
import { accessFor } from '../../web/access.ts';
import { Runner } from '../../web/runner.ts';
import { withServer } from '../../web/server.ts';
import { withClient } from '../../workers/control.ts';
import { interrupted } from '../interrupt.ts';
import { print, say } from '../output/terminal.ts';
import { withSession } from '../session.ts';

interface Options {
  host: string;
  port: number;
  login?: boolean;
  url?: URL;
  temporalUi?: URL;
}

export function run({ host, port, temporalUi, ...options }: Options): Promise<void> {
  if (options.url && options.url.pathname !== '/')
    throw new UsageError('The dashboard needs a host of its own. Give --url no path.');
  const access = accessFor(host, options);
  return withSession(async ({ db, settings }) => {
    if (access.needsLogin && !(await listReviewers(db)).some(({ canLogIn }) => canLogIn)) {
      throw new UsageError(
        'This address demands a login, and nobody has one. Give one with "taskmill reviewers --add NAME".',
      );
    }
    const temporal = await ensureTemporal(settings, say);
    // The private server's address holds its key, which is for this machine's user and not for every reviewer.
    const ui = temporalUi?.href ?? (access.needsLogin ? undefined : temporal.uiUrl);
    const workflowUrl = ui ? (id: string) => workflowAt(ui, temporal.namespace, id) : undefined;

    await withClient(temporal, async (client) => {
      const runner = new Runner(db, client, say);
      await withServer({ db, client, access, runner, workflowUrl }, { host, port, say }, async (url) => {
        const stopped = interrupted();
        await print([url]);
        const isUnencrypted = access.needsLogin && access.publicUrl?.protocol !== 'https:';
        if (isUnencrypted)
          say('Passwords travel as plain HTTP. Beyond a network that you trust, put HTTPS in front and give --url.');
        if (access.key) say('Whoever has the key in that address can use the dashboard, so keep it to yourself.');
        say('The dashboard is at that address. Ctrl-C stops it.');
        await stopped;
      });
      await runner.stop();
    });
  });
}

function workflowAt(ui: string, namespace: string, workflowId: string): string {
  const url = new URL(ui);
  const path = ['namespaces', namespace, 'workflows', workflowId].map(encodeURIComponent).join('/');
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
  return url.href;
}
