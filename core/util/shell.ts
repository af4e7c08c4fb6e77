import { quote } from 'shell-quote';

/** Words for a bash command line. Those that need no quoting stay as they are, as people read these commands. */
export function shellWords(...words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote([word]))).join(' ');
}
