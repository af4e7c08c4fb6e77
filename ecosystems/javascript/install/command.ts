// How each package manager is called, and pointed at the registry on loopback.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Job } from './job.ts';
import { OWN_NPM } from './registry.ts';
import type { Command } from './run.ts';
import { GIT_OVER_HTTPS } from './specs.ts';

const temporary = (...names: string[]) => join(tmpdir(), ...names);
const SETTINGS = temporary('settings');
const PNPM_STORE = temporary('pnpm');
/** Berry and pnpm keep what a registry told them, whatever its headers say. */
const METADATA = { berry: temporary('yarn', 'metadata'), pnpm: temporary('pnpm-cache') };

/** Old npm passes no `GIT_CONFIG` variable on to git, so the settings are in a file. */
export const GIT_ENV = { XDG_CONFIG_HOME: SETTINGS, GIT_TERMINAL_PROMPT: '0' };

export async function writeSettings(): Promise<void> {
  await mkdir(join(SETTINGS, 'git'), { recursive: true });
  await writeFile(join(SETTINGS, 'git', 'config'), GIT_OVER_HTTPS);
}

/** pnpm would refuse a substitute that it finds in its store, as that has another version in its manifest. */
export async function forgetDownloads(hasSubstitutes: boolean): Promise<void> {
  const folders = [...Object.values(METADATA), ...(hasSubstitutes ? [PNPM_STORE] : [])];
  for (const folder of folders) await rm(folder, { recursive: true, force: true });
}

/** The mirror, its login and the proxy are this program's business, and the package manager need not know them. */
export function managerEnv(registry: string): NodeJS.ProcessEnv {
  const direct = [process.env.no_proxy, '127.0.0.1'].filter(Boolean).join(',');
  return {
    ...GIT_ENV,
    no_proxy: direct,
    NO_PROXY: direct,
    npm_config_registry: `${registry}/`,
    npm_config_userconfig: join(SETTINGS, 'npmrc'),
    npm_config_fetch_retry_mintimeout: '1000',
    npm_config_fetch_retry_maxtimeout: '5000',
  };
}

export function installCommand(job: Job, registry: string): Command {
  const { manager, node, lockfile, frozen, only } = job;
  const ignoreScripts = job['ignore-scripts'] && '--ignore-scripts';
  const words = {
    npm: [
      // The npm of Node 4 knows neither lockfiles nor aliases.
      ...(node < 6 ? [process.execPath, join(OWN_NPM, 'bin/npm-cli.js')] : ['npm']),
      frozen ? 'ci' : 'install',
      !lockfile && '--no-package-lock',
      (job['legacy-peers'] || node < 6) && '--legacy-peer-deps',
      job['any-platform'] && '--force',
      ignoreScripts,
      // Otherwise npm 6 keeps what a release asks for from one call to the next.
      '--prefer-online',
      ...['--no-audit', '--no-fund', '--cache', temporary('npm')],
    ],
    yarn: [
      ...['yarn', 'install', frozen && '--frozen-lockfile', job['any-platform'] && '--ignore-platform', ignoreScripts],
      ...['--non-interactive', '--no-progress', '--network-timeout', '300000', '--cache-folder', temporary('yarn')],
    ],
    berry: ['yarn', 'install'],
    pnpm: [
      ...['pnpm', 'install', frozen ? '--frozen-lockfile' : '--no-frozen-lockfile', ignoreScripts],
      job['legacy-peers'] && '--no-strict-peer-dependencies',
      ...only.map((folder) => `--filter=./${folder}`),
      ...[`--registry=${registry}/`, '--store-dir', PNPM_STORE, `--config.cache-dir=${METADATA.pnpm}`],
    ],
  }[manager];
  // Berry refuses a variable that starts with `YARN_` and is not one of its settings.
  const own = {
    npm: {},
    pnpm: {},
    yarn: { YARN_REGISTRY: registry },
    berry: {
      YARN_NPM_REGISTRY_SERVER: registry,
      YARN_UNSAFE_HTTP_WHITELIST: '*',
      YARN_HTTP_PROXY: undefined,
      YARN_HTTP_TIMEOUT: '300000',
      YARN_ENABLE_IMMUTABLE_INSTALLS: String(frozen),
      YARN_ENABLE_GLOBAL_CACHE: 'true',
      YARN_GLOBAL_FOLDER: temporary('yarn'),
      ...(ignoreScripts && { YARN_ENABLE_SCRIPTS: 'false' }),
    },
  }[manager];
  return {
    argv: words.flatMap((word) => word || []),
    env: { ...managerEnv(registry), ...own },
    isShown: true,
  };
}
