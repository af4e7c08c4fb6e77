import { PRIVATE_NODE_PREFIX, TOOLCHAIN_PREFIX, type Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import type { PackageManager } from './package-manager.ts';

const PRIVATE_NPM = `${PRIVATE_NODE_PREFIX}/bin/node ${PRIVATE_NODE_PREFIX}/bin/npm`;

/** Tests have no browser and make no commits, and node-gyp must find its headers without a download. */
const COMMON_ENV = {
  CHROMEDRIVER_SKIP_DOWNLOAD: 'true',
  CYPRESS_INSTALL_BINARY: '0',
  ELECTRON_SKIP_BINARY_DOWNLOAD: '1',
  GECKODRIVER_SKIP_DOWNLOAD: 'true',
  HUSKY: '0',
  HUSKY_SKIP_INSTALL: '1',
  MONGOMS_DISABLE_POSTINSTALL: '1',
  PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD: '1',
  PUPPETEER_SKIP_CHROMIUM_DOWNLOAD: '1',
  PUPPETEER_SKIP_DOWNLOAD: '1',
  SCARF_ANALYTICS: 'false',
  SENTRYCLI_SKIP_DOWNLOAD: '1',
  npm_config_nodedir: TOOLCHAIN_PREFIX,
  npm_config_unsafe_perm: 'true',
  npm_config_update_notifier: 'false',
};

const MANAGER_ENV: Record<PackageManager['name'], Record<string, string>> = {
  npm: {},
  yarn: { YARN_IGNORE_PATH: '1', YARN_IGNORE_ENGINES: 'true' },
  // With node_modules in place of Plug'n'Play, a runner can be called directly.
  berry: { YARN_NODE_LINKER: 'node-modules', YARN_ENABLE_TELEMETRY: '0' },
  // Once it sees the project's own package.json, pnpm would fetch the exact version that is named there.
  pnpm: {
    npm_config_manage_package_manager_versions: 'false',
    npm_config_package_manager_strict: 'false',
    pnpm_config_verify_deps_before_run: 'false',
  },
};

export function installEnv(managers: readonly PackageManager[]): Record<string, string> {
  return managers.reduce((env, { name }) => ({ ...env, ...MANAGER_ENV[name] }), COMMON_ENV);
}

export function setUpManagers(managers: readonly PackageManager[], node: number): Step[] {
  // The npm of Node 6 and 8 has no `ci`.
  const specs = [...(node === 6 || node === 8 ? ['npm@6'] : []), ...managers.flatMap(({ spec }) => spec ?? [])];
  const install = `${PRIVATE_NPM} install --global --force --prefix ${TOOLCHAIN_PREFIX} --cache /tmp/npm`;
  return [...new Set(specs)].map((spec) => ({ run: `${install} ${shellWords(spec)}`, cwd: '.' }));
}
