// Every page works without this. It adds keyboard shortcuts, live updates, autosaved drafts and the choice of theme.
import { autosaveDrafts } from './drafts.ts';
import { listenForKeys } from './keys.ts';
import { autoRefresh } from './live.ts';

const YEAR_SECONDS = 365 * 24 * 3600;

listenForKeys();
if (document.querySelector('main[data-live]')) autoRefresh();
const form = document.querySelector<HTMLFormElement>('form[data-draft]');
if (form) autosaveDrafts(form);

document.getElementById('theme')?.addEventListener('click', () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  document.cookie = `taskmill-theme=${dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
});
