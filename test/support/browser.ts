import { chromium, type Browser } from 'playwright-core';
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
