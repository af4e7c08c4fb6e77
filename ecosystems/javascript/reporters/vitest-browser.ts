// Makes Vitest's browser mode use the image's Chromium, as Playwright's own browsers are never downloaded.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { intercept } from './intercept.ts';

interface Project {
  config: { root: string; browser?: { enabled?: boolean; name?: string } };
}

type Playwright = Record<'chromium' | 'firefox' | 'webkit', { launch(options: object): unknown }>;

const browserOf = ({ config: { browser } }: Project) => (browser?.enabled ? browser.name : undefined);

const redirected = new Set<Playwright>();

function redirect(root: string, executablePath: string): void {
  let playwright: Playwright;
  try {
    playwright = createRequire(join(root, 'package.json'))('playwright') as Playwright;
  } catch {
    // The project has another provider.
    return;
  }
  if (redirected.has(playwright)) return;
  redirected.add(playwright);
  // Some versions ask for a headless mode that Chromium no longer has.
  process.env.PLAYWRIGHT_CHROMIUM_USE_HEADLESS_NEW = '1';
  intercept(playwright.chromium, 'launch', (_, args, launch) => {
    args[0] = { ...(args[0] as object), executablePath, channel: undefined, headless: true };
    return launch();
  });
  for (const other of [playwright.firefox, playwright.webkit]) other.launch = () => playwright.chromium.launch({});
}

/** The projects of other browsers are dropped if one is for Chromium, and otherwise run in it. */
export function useChromium(vitest: { projects?: Project[] }): void {
  const executablePath = process.env.CHROME_BIN;
  const projects = vitest.projects ?? [];
  if (!executablePath) return;
  if (projects.some((project) => browserOf(project) === 'chromium'))
    vitest.projects = projects.filter((project) => [undefined, 'chromium'].includes(browserOf(project)));
  for (const project of projects) if (browserOf(project)) redirect(project.config.root, executablePath);
}
