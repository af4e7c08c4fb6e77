// Each keystroke is saved to localStorage at once, and to the server after a pause. A local copy records the version that
// it was edited from, so the server can detect a stale one. Each tab has its own copy, which is dropped once it is saved.
import type { DraftReply } from '../draft-reply.ts';

const PAUSE_MS = 400;
const RETRY_MS = 5000;
const KEPT = 'Your draft is kept in this browser.';

type Control = HTMLTextAreaElement | HTMLInputElement;
type Reply = DraftReply | { outcome: 'failed' | 'signed-out'; reason: string };

/** Only the dashboard's own reply counts, as a proxy can answer 200 with a page of its own. */
async function send(url: string, body: URLSearchParams): Promise<Reply> {
  try {
    const response = await fetch(url, { method: 'POST', body });
    if (response.status === 401) return { outcome: 'signed-out', reason: 'You are signed out.' };
    if (response.ok || response.status === 409) return (await response.json()) as DraftReply;
    return { outcome: 'failed', reason: `The dashboard answers with error ${response.status}.` };
  } catch {
    return { outcome: 'failed', reason: 'The dashboard does not answer.' };
  }
}

const needsLogin = ({ outcome }: Reply) => outcome === 'signed-out' || outcome === 'other-reviewer';
const isWorthRetrying = (reply: Reply) => reply.outcome === 'failed' || needsLogin(reply);

function statusText(reply: Reply): string {
  if (reply.outcome === 'saved') return 'Draft saved';
  if (reply.outcome === 'submitted') return 'These answers are submitted already.';
  return 'reason' in reply ? `Not saved. ${reply.reason} ${KEPT}` : 'Not saved. There is a newer draft.';
}

export function autosaveDrafts(form: HTMLFormElement): void {
  const hidden = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
  const version = hidden('version');
  const url = form.dataset.draft ?? '';
  const prefix = `taskmill-draft/${form.dataset.draftKey ?? ''}`;
  const ownKey = `${prefix}/${hidden('tab').value}`;
  const showStatus = (text: string) => form.querySelector('#saved')?.replaceChildren(text);
  const showConflict = () => form.querySelector('#conflict')?.removeAttribute('hidden');
  const typed = () => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, value as string]));
  const keepCopy = () => localStorage.setItem(ownKey, typed().toString());
  let timer: number | undefined;
  let saving: Promise<unknown> = Promise.resolve();
  let mayLeave = false;
  let isSubmitting = false;

  async function save(): Promise<Reply> {
    const body = typed();
    const reply = await send(url, body);
    const hasChanged = body.toString() !== typed().toString();
    if (reply.outcome === 'saved') version.value = reply.version;
    if (reply.outcome === 'set-aside' || reply.outcome === 'outdated') showConflict();
    form.querySelector('#log-in')?.toggleAttribute('hidden', !needsLogin(reply));
    if (hasChanged) keepCopy();
    else if (!('reason' in reply)) localStorage.removeItem(ownKey);
    if (isWorthRetrying(reply)) saveAfter(RETRY_MS);
    if (!hasChanged || reply.outcome !== 'saved') showStatus(statusText(reply));
    return reply;
  }

  /** Saves run one at a time, because each must send the version that the previous one returned. */
  function queueSave(): Promise<Reply> {
    clearTimeout(timer);
    const queued = saving.then(save, save);
    saving = queued;
    return queued;
  }

  function saveAfter(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => void queueSave(), ms);
  }

  function fillFrom(copy: URLSearchParams): void {
    for (const control of form.querySelectorAll<Control>('textarea, [type=radio]')) {
      if (control instanceof HTMLInputElement) control.checked = copy.get(control.name) === control.value;
      else control.value = copy.get(control.name) ?? '';
    }
  }

  /** Restores a local copy that was edited from this page's draft. The server keeps any others for the reviewer to compare. */
  async function recoverCopies(): Promise<void> {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const copyAt = (key: string) => new URLSearchParams(localStorage.getItem(key) ?? '');
    const isBlank = form.hasAttribute('data-blank');
    const continued = keys.find((key) => isBlank || copyAt(key).get('version') === version.value);
    if (continued) {
      fillFrom(copyAt(continued));
      keepCopy();
      localStorage.removeItem(continued);
      if ((await queueSave()).outcome !== 'saved') return;
    }
    for (const key of keys) {
      const text = localStorage.getItem(key);
      if (text === null) continue;
      const copy = new URLSearchParams(text);
      copy.set('formKey', hidden('formKey').value);
      const reply = await send(url, copy);
      if (reply.outcome === 'set-aside') showConflict();
      if (!('reason' in reply) && localStorage.getItem(key) === text) localStorage.removeItem(key);
    }
  }

  form.addEventListener('input', () => {
    saveAfter(PAUSE_MS);
    showStatus('Saving…');
    keepCopy();
  });
  // The page is left only once the server has answered this reviewer, so a refusal leaves the form as it is.
  form.addEventListener('submit', (event) => {
    if (mayLeave) return;
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    void queueSave().then((reply) => {
      isSubmitting = mayLeave = !isWorthRetrying(reply);
      if (mayLeave) form.requestSubmit(event.submitter);
      mayLeave = false;
      // The reviewer may stop the next page from loading, or come back to this one.
      setTimeout(() => (isSubmitting = false), RETRY_MS);
    });
  });
  void recoverCopies();
}
