// The one check for leaks, which decides for a statement with no issue whether or not a model wrote it.
import type { Change } from '../../changes/change.ts';
import { changedCode, changedLines, isCodeComment } from '../../changes/changed-lines.ts';
import { blocksOf, sentencesOf } from '../giveaways/blocks.ts';
import { textWithoutFix } from '../giveaways/index.ts';
import type { Origin } from '../giveaways/links.ts';

/** A word that can only be code: in backticks, before a bracket, after a dot, or in snake case or camel case. */
const CODE = /`[^`\n]+`|\b\w+(?=\()|(?<=\w\w\.)\w+|\b\w+_\w+\b|\b[A-Za-z][a-z\d]+[A-Z]\w*/g;
const NAME = /[A-Za-z_]\w{2,}/g;

/** A text, whose first line is its title, less the fix and the sentences that name what the fix is made of. */
export function withoutLeaks(text: string, change: Change, origin: Origin): string {
  const means = meansOf(change);
  const namesMeans = (sentence: string) =>
    sentence
      .replace(/https?:\S+/g, '')
      .match(CODE)
      ?.some((code) => code.match(NAME)?.some((name) => means.has(name)));
  const [title = '', ...rest] = textWithoutFix(text, change, origin).split(/(?<=\n)/);
  const body = blocksOf(rest.join('')).map(({ kind, text: block }) => {
    const kept =
      kind === 'code'
        ? block
        : sentencesOf(block)
            .filter((sentence) => !namesMeans(sentence))
            .join('');
    return kept === block ? block : kept.trim() && `${kept.trimEnd()}\n\n`;
  });
  return (namesMeans(title) ? '\n' : title) + body.join('');
}

/** The names that the fix brings to the code that it changes, and that the tests do not use: helpers and library calls. */
function meansOf({ fixPatch, testPatch }: Change): Set<string> {
  const namesIn = (lines: string[]) => lines.join('\n').match(NAME) ?? [];
  const fix = changedCode(fixPatch.toString());
  const known = new Set([
    ...fix.flatMap(({ path, removed, context, hunks }) =>
      namesIn([path, ...removed, ...context, ...hunks.map(({ heading }) => heading)]),
    ),
    ...changedLines(testPatch.toString()).flatMap(({ added, context }) => namesIn([...added, ...context])),
  ]);
  const added = fix.flatMap((file) => namesIn(file.added.filter((line) => !isCodeComment(line))));
  return new Set(added.filter((name) => !known.has(name)));
}
