import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { canUseApt, findPrograms, installWithApt } from '../../infra/programs.ts';
import { readSettings } from '../../infra/settings.ts';

const findChromium = () =>
  process.env.CHROME_BIN ?? ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) => findPrograms(name))[0];

export async function openBrowser(): Promise<Browser> {
  if (!findChromium() && canUseApt()) await installWithApt('chromium', readSettings(), () => undefined);
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Install Chromium, or name it in CHROME_BIN.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const textOf = (page: Page, selector = 'main') => page.locator(selector).innerText();

/** Clicks a link or button, and waits for the page that follows. */
export async function press(page: Page, name: string | RegExp): Promise<void> {
  const options = { name, exact: true };
  const control = page.getByRole('button', options).or(page.getByRole('link', options)).first();
  await Promise.all([page.waitForEvent('load'), control.click()]);
}

/** A page in a browser of its own, at this address. */
export async function visit(browser: Browser, address: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  await page.goto(address);
  return page;
}
