import type { TestCommand } from '../../../core/image/recipe.ts';

/** Debian's build. A command that needs a browser, whatever its runner, has this in `CHROME_BIN`. */
export const CHROMIUM = '/usr/bin/chromium';

/** Runners that are a runtime of their own, under the same name on conda-forge. */
const RUNTIMES = ['bun', 'deno'];

export interface Tools {
  /** Debian packages. */
  systemPackages: string[];
  /** conda-forge packages. */
  tools: string[];
  env: Record<string, string>;
}

/** What the image must hold for these commands, beyond Node and the project's packages. */
export function toolsFor(tests: TestCommand[]): Tools {
  const runners = new Set<string>(tests.map(({ runner }) => runner));
  const needsBrowser = runners.has('karma') || tests.some(({ env }) => env.CHROME_BIN === CHROMIUM);
  return {
    systemPackages: needsBrowser ? ['chromium'] : [],
    tools: RUNTIMES.filter((name) => runners.has(name)),
    env: {
      ...(needsBrowser && { CHROME_BIN: CHROMIUM }),
      ...(runners.has('deno') && { DENO_NO_UPDATE_CHECK: '1' }),
    },
  };
}
