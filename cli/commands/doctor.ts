import { tmpdir } from 'node:os';
import semver from 'semver';
import { checkRegistries } from '../../clients/sandbox/registry-check.ts';
import { gitIn } from '../../clients/git/git.ts';
import type { Sandbox } from '../../clients/sandbox/sandbox.ts';
import { openSandbox } from '../../clients/sandboxes.ts';
import { Config } from '../../core/domain/collections/config.ts';
import { messageOf } from '../../core/domain/errors.ts';
import { oneLine } from '../../core/util/text.ts';
import { ensurePostgres, ensureTemporal } from '../../infra/services/index.ts';
import { readSettings, type Settings } from '../../infra/settings.ts';
import { measureFolder } from '../../workers/evict.ts';
import { paint, plain, print, printJson, say, table } from '../output/terminal.ts';
import { checkGitHub, openEngine } from '../preflight.ts';

/** The first to take settings from the environment and to leave out the user's own. */
const OLDEST_GIT = '2.32.0';
const LEAST_FREE_GB = 5;

/** Each gives what it found, or throws what to do. */
const CHECKS: Record<string, (settings: Settings) => Promise<string>> = {
  async git() {
    const version = await gitIn(tmpdir()).text(['version']);
    if (semver.lt(semver.coerce(version) ?? '0.0.0', OLDEST_GIT))
      throw new Error(`Install git ${OLDEST_GIT} or later.`);
    return version;
  },
  async PostgreSQL(settings) {
    const url = await ensurePostgres(settings, say);
    return `${settings.databaseUrl ? 'DATABASE_URL' : url}, with every migration applied`;
  },
  async Temporal(settings) {
    const { address, uiUrl, apiKey } = await ensureTemporal(settings, say);
    if (!uiUrl) return address;
    return `${address}, ${apiKey ? 'private' : "open to this machine's other users"}, with its UI at ${uiUrl}`;
  },
  async Docker(settings) {
    await runTrue(await openEngine(settings), 'none');
    return 'runs containers with limits';
  },
  async isolation(settings) {
    const sandbox = await openSandbox(settings, () => undefined);
    await runTrue(sandbox, 'build');
    return sandbox.describeIsolation();
  },
  async registries(settings) {
    const checks = await checkRegistries(await openSandbox(settings, () => undefined), settings.network);
    const failures = checks.flatMap(({ registry, url, problem }) =>
      problem ? `${registry} at ${url} (${problem})` : [],
    );
    if (failures.length === 0) return `a build reaches ${checks.map(({ registry }) => registry).join(', ')}`;
    throw new Error(`A build cannot reach ${failures.join('; ')}. Check the proxy, mirror and certificate variables.`);
  },
  async GitHub(settings) {
    if (!settings.githubToken) return 'no GITHUB_TOKEN, so only git folders can be read';
    await checkGitHub(settings);
    return 'the token works';
  },
  async disk({ home }) {
    const { freeBytes } = await measureFolder(home).catch(() => measureFolder(tmpdir()));
    const free = Math.floor(freeBytes / 2 ** 30);
    if (free < LEAST_FREE_GB) throw new Error(`Only ${free} GB is free in ${home}. Free some, or move TASKMILL_HOME.`);
    return `${free} GB free in ${home}`;
  },
};

async function runTrue(sandbox: Sandbox, network: 'none' | 'build'): Promise<void> {
  const job = { image: sandbox.baseImage, command: ['true'], network, limits: Config.parse({}).tests };
  const { exitCode, log } = await sandbox.run(job, new AbortController().signal);
  if (exitCode !== 0) throw new Error(`A container did not run: ${log}`);
}

export async function run({ json }: { json?: boolean }): Promise<void> {
  const settings = readSettings();
  const checks = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    checks.push(
      await check(settings).then(
        (detail) => ({ name, ok: true, detail }),
        (error: unknown) => ({ name, ok: false, detail: oneLine(messageOf(error), 2000) }),
      ),
    );
  }
  const ok = checks.every((check) => check.ok);
  const rows = checks.map((check) => [
    check.ok ? paint('green', 'ok') : paint('red', 'FAIL'),
    check.name,
    plain(check.detail),
  ]);
  await (json ? printJson({ ok, checks }) : print(table(rows)));
  if (!ok) process.exitCode = 1;
}
