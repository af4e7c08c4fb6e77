// Each keystroke goes to this browser's storage at once, and to the server after a pause. The browser's copy is dropped
// only when the server has the same, so one that is found here is always the newer.
const PAUSE_MS = 400;
const RETRY_MS = 5000;

type Control = HTMLTextAreaElement | HTMLInputElement;

export function keepDrafts(form: HTMLFormElement): void {
  const key = `taskmill-draft/${form.dataset.seat ?? ''}`;
  const controls = [...form.querySelectorAll<Control>('textarea, [type=radio]')];
  const tell = (text: string) => form.querySelector('#saved')?.replaceChildren(text);
  const typed = () => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, value as string]));
  let timer: number | undefined;
  let saving: Promise<unknown> = Promise.resolve();

  async function save(): Promise<boolean> {
    const body = typed();
    const isSaved = await fetch(form.dataset.draft ?? '', { method: 'POST', body }).then(
      ({ ok }) => ok,
      () => false,
    );
    if (isSaved && body.toString() !== typed().toString()) return true;
    if (isSaved) localStorage.removeItem(key);
    else saveAfter(RETRY_MS);
    tell(isSaved ? 'Draft saved' : 'The dashboard does not answer. Your draft is kept in this browser.');
    return isSaved;
  }

  /** One at a time, so that an older draft cannot overtake a newer. */
  function saveInTurn(): Promise<boolean> {
    clearTimeout(timer);
    const turn = saving.then(save);
    saving = turn;
    return turn;
  }

  function saveAfter(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => void saveInTurn(), ms);
  }

  const unsent = localStorage.getItem(key);
  if (unsent !== null) {
    const values = new URLSearchParams(unsent);
    for (const control of controls) {
      if (control instanceof HTMLInputElement) control.checked = values.get(control.name) === control.value;
      else control.value = values.get(control.name) ?? '';
    }
    saveAfter(0);
  }

  form.addEventListener('input', () => {
    saveAfter(PAUSE_MS);
    tell('Saving…');
    localStorage.setItem(key, typed().toString());
  });
  // The page is left only once the server has the draft.
  form.addEventListener('submit', (event) => {
    if (localStorage.getItem(key) === null) return;
    event.preventDefault();
    void saveInTurn().then((isSaved) => isSaved && form.requestSubmit(event.submitter));
  });
}
