import morphdom from 'morphdom';

const EVERY_MS = 3000;
const TIMEOUT_MS = 20_000;

/** Returns whether the page still changes. Only what differs is touched, so focus and selections stay. */
async function refresh(): Promise<boolean> {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status === 401) location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('main');
  const shown = document.querySelector('main');
  if (!fresh || !shown) return false;
  const isLive = fresh.hasAttribute('data-live');
  if (shown.hasAttribute('data-working') && !fresh.hasAttribute('data-working'))
    document.getElementById('flash')?.remove();
  morphdom(shown, fresh, { onBeforeElUpdated: (old, next) => !old.isEqualNode(next) && !old.matches('input, select') });
  return isLive;
}

export function autoRefresh(): void {
  const warning = document.getElementById('offline');
  const later = () => void setTimeout(() => void tick(), EVERY_MS);
  async function tick(): Promise<void> {
    const isLive = document.hidden || (await refresh().catch(() => undefined));
    warning?.toggleAttribute('hidden', isLive !== undefined);
    if (isLive !== false) later();
  }
  later();
}
