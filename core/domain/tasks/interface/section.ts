import { KIND_FACTS, kindOfChange } from '../../kinds.ts';
import { unique } from '../../../util/text.ts';
import type { Task } from '../task.ts';
import { neededNames, type NeededName } from './needed-names.ts';

type Stated = Pick<Task, 'change' | 'newNames'>;

const HEADING = '### Names that the tests need';

/** The statement as whoever solves or judges the task gets it. */
export function fullStatement(task: Stated): string {
  const { statement } = task.change;
  const list = interfaceOf(task);
  return list ? `${statement.trimEnd()}\n\n${HEADING}\n\n${list}\n` : statement;
}

/** A list of the names that only the fix introduces and the tests need, less those that the statement gives in full. */
export function interfaceOf({ change, newNames }: Stated): string {
  // For a pair, the architect model works out which names are needed.
  if (!KIND_FACTS[kindOfChange(change.method)].hasStatement) return '';
  const words = new Set(change.statement.match(/\w+/g));
  const packed = (text: string) => text.replace(/\s+/g, '');
  const text = packed(change.statement);
  function isGiven(needed: NeededName): boolean {
    if ('signature' in needed) {
      return text.includes(packed(needed.signature)) && (!needed.owner || words.has(needed.owner));
    }
    return needed.kind === 'file' ? text.includes(needed.path) : words.has(needed.name);
  }
  const missing = neededNames(change, newNames).filter((needed) => !isGiven(needed));
  return unique(missing.map((needed) => `- ${lineFor(needed)}`)).join('\n');
}

function lineFor(needed: NeededName): string {
  const name = code(needed.name);
  const path = code(needed.path);
  if (!('signature' in needed)) {
    if (needed.kind === 'file') return `${path}, a new file`;
    return `${name}, ${needed.kind === 'string' ? 'part of a string' : 'an option, key or other name'} in ${path}`;
  }
  const place = `${code(needed.signature)}${needed.owner ? `, within ${code(needed.owner)}` : ''}, in ${path}`;
  return needed.kind === 'parameter' ? `${name}, as in ${place}` : place;
}

function code(text: string): string {
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}
