const all = (selector: string) =>
  [...document.querySelectorAll<HTMLElement>(selector)].filter((element) => element.checkVisibility());

/** Picks the answer that has this digit, in the question that has the focus, and goes on to the next. */
function answer(question: Element, digit: string): boolean {
  const choice = [...question.querySelectorAll('input')].find(({ value }) => value === digit);
  if (!choice) return false;
  choice.click();
  const questions = all('.question');
  const next = questions[questions.indexOf(question as HTMLElement) + 1];
  const control = next?.querySelector<HTMLElement>(':checked') ?? next?.querySelector<HTMLElement>('input, textarea');
  (control ?? choice).focus();
  return true;
}

/** A blank form is left alone, as the keys were probably pressed twice for the task before. */
function submit(): boolean {
  const form = document.querySelector('.questionnaire');
  if (!form) return false;
  const isBlank =
    !form.querySelector(':checked') && [...form.querySelectorAll('textarea')].every(({ value }) => !value);
  if (!isBlank) form.querySelector<HTMLElement>('.main')?.click();
  return true;
}

function moveRow(by: number): boolean {
  const rows = all('[data-row]');
  const at = rows.indexOf(document.activeElement as HTMLElement);
  rows[Math.max(0, Math.min(rows.length - 1, at + by))]?.focus();
  return rows.length > 0;
}

/** Returns whether the key was used. */
function onKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent, target: HTMLElement): boolean {
  if (key === 'Enter' && (ctrlKey || metaKey)) return submit();
  // AltGr, with which many keyboards type brackets, is reported as Ctrl and Alt together.
  if (metaKey || ctrlKey !== altKey) return false;
  if (target.matches('textarea, select, input:not([type=radio])')) {
    if (key === 'Escape') target.blur();
    return false;
  }
  const question = target.closest('.question');
  if (question && /^\d$/.test(key)) return answer(question, key);
  if (key === 'j' || key === 'k') return moveRow(key === 'j' ? 1 : -1);
  // Inside a question, a letter is not a shortcut: it was probably meant for the text field before.
  if (question && key === 'Escape') target.blur();
  if (question) return false;

  const marked = all('[data-key]').find(({ dataset }) => dataset.key?.split(' ').includes(key));
  if (marked?.matches('input')) marked.focus();
  else marked?.click();
  return marked !== undefined;
}

export function listenForKeys(): void {
  document.addEventListener('keydown', (event) => {
    if (event.target instanceof HTMLElement && onKey(event, event.target)) event.preventDefault();
  });
  // A browser does not scroll to a field that is only covered, as the Submit bar covers the end of the form.
  document.addEventListener('focusin', ({ target }) => {
    if (target instanceof HTMLElement && target.matches(':focus-visible'))
      target.closest('.question')?.scrollIntoView({ block: 'nearest' });
  });
}
