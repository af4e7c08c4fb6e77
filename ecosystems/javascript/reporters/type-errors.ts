import { emit } from './events.ts';

/** Reports each file that was checked as one test. The runner then picks out the type tests. */
export function reportChecked(files: string[], withErrors: string[]): void {
  new Set(files.concat(withErrors)).forEach((file) => {
    if (file.indexOf('/node_modules/') !== -1) return;
    emit({ type: 'test', file, titles: ['type-checks'], status: withErrors.indexOf(file) === -1 ? 'pass' : 'fail' });
    emit({ type: 'finish', file });
  });
  emit({ type: 'end' });
}
