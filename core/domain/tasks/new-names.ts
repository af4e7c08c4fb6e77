import { posix } from 'node:path';
import { captures, unique } from '../../util/text.ts';
import type { Change } from '../changes/change.ts';
import { changedCode, changedLines, isCodeComment } from '../changes/changed-lines.ts';

const NAME = /(?<![\w\\%])([A-Za-z_]\w{2,79})(?!\w)/g;
const LOCAL = /\b(?:const|let(?: mut)?|var|def|func|fn|function|class|struct|type|auto|for|as)\s+(\w+)/g;
const ASSIGNED = /^\s*(?:[\w<>[\]:*&]+\s+)*[*&]?(\w+)(?:, \w+)*\s*:?=(?![=>])(?![^(\n]*,\s*$)/gm;
/** The fix takes these from elsewhere, and so does not introduce them. */
const BORROWED = /^\s*(?:import|from|use|using|#\s*include)\b.*|(?:\.|->)\w+\s*\(|(?:@|\bnew )\w+/gm;
/** One word of a sentence tells nothing, but a literal that is one word may be an option or a code. */
const SENTENCE = /(["'`])(?:(?!\1).)*\1/g;

function codeOf(lines: string[]): string {
  const code = lines.filter((line) => !isCodeComment(line)).join('\n');
  return code.replace(SENTENCE, (literal) => (/\s/.test(literal) ? '""' : literal));
}

/** The names that the fix brings and the new tests use. Those that the base already has are yet to be taken out. */
export function namesSharedByPatches({ fixPatch, testPatch }: Pick<Change, 'fixPatch' | 'testPatch'>): string[] {
  const fix = changedCode(fixPatch.toString());
  const brought = new Set([
    ...captures(codeOf(fix.flatMap(({ added }) => added)).replace(BORROWED, ' '), NAME),
    ...fix.flatMap(({ path, isNew }) => (isNew ? captures(posix.parse(path).name, NAME) : [])),
  ]);
  const tests = codeOf(changedLines(testPatch.toString()).flatMap(({ added }) => added));
  // A test that imports a name often binds it too.
  const bodies = tests.replace(/^.*\b(?:require|import)\b.*$/gm, '');
  const own = new Set([...captures(bodies, LOCAL), ...captures(bodies, ASSIGNED)]);
  return unique(captures(tests, NAME).filter((name) => brought.has(name) && !own.has(name))).sort();
}
