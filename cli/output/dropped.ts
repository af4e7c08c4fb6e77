import { plural } from '../../core/util/text.ts';
import { say } from './terminal.ts';

export function sayDropped(count: number): void {
  if (count > 0) say(`Left out ${plural(count, 'task')} that reviewers or judges dropped; see --include-dropped.`);
}
