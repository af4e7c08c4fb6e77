import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { packageFile } from '../../infra/package-files.ts';

/** Runs `taskmill ui` on a free port. */
export async function startDashboard(env: Record<string, string>, ...options: string[]) {
  const args = [packageFile('dist/cli/main.js'), 'ui', '--port', '0', ...options];
  const command = execa(process.execPath, args, { env: { GITHUB_TOKEN: '', ...env }, stdin: 'ignore', reject: false });
  const failure = command.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [address] = (await Promise.race([once(createInterface({ input: command.stdout }), 'line'), failure])) as [
    string,
  ];
  const { origin, searchParams } = new URL(address);
  return {
    /** As it was printed, for a browser to open. */
    address,
    url: origin,
    /** What a program sends to be let in. */
    headers: { authorization: `Bearer ${searchParams.get('key') ?? ''}` },
    stop() {
      command.kill('SIGINT');
      return command;
    },
  };
}
