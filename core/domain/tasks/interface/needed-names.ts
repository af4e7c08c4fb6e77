// What the tests need of the fix: each new name, as the fix declares it or else as it uses it.
import { posix } from 'node:path';
import { escapePattern } from '../../../util/text.ts';
import type { Change } from '../../changes/change.ts';
import { changedCode, changedLines, isCodeComment, type ChangedFile, type Hunk } from '../../changes/changed-lines.ts';
import { declarationAt, type Declaration } from './declarations.ts';

export type NeededName = { name: string; path: string } & (
  { kind: 'declaration' | 'parameter'; signature: string; owner?: string } | { kind: 'file' | 'string' | 'key' }
);

interface Placed extends Declaration {
  path: string;
  isAdded: boolean;
  /** The head of the type that it is in. */
  owner?: Declaration;
  /** It is in a function's body, where no test can reach it. */
  isLocal: boolean;
  /** It is private, or in a type that is. */
  isPrivate: boolean;
  /** It is an entry of a table, such as one of overrides for a built-in type's methods. */
  isEntry: boolean;
}

const LONGEST_HEAD = 16;
const CONSTRUCTORS = ['constructor', '__init__', 'init', 'new'];
const PRIVATE = /^(?:private|fileprivate|defp|local|\(defn-) |^def _(?!_)/;
const IMPORT = /\b(?:import|require|include|use|from|open|alias)\b/;

const indentOf = (line: string) => line.search(/\S/);
const wordPattern = (name: string) => new RegExp(String.raw`(?<![\w$])${escapePattern(name)}(?![\w$])`);

/** `newNames` are the words that both patches have, and no file of the base. */
export function neededNames(change: Pick<Change, 'fixPatch' | 'testPatch'>, newNames: readonly string[]): NeededName[] {
  const files = changedCode(change.fixPatch.toString());
  const tests = changedLines(change.testPatch.toString());
  const declared = files.flatMap((file) => file.hunks.flatMap((hunk) => declarationsIn(file.path, hunk)));
  const reachable = declared.filter(({ isAdded, isLocal }) => isAdded && !isLocal);

  const isUsed = usedOnlyByNewTests(tests, files);
  const used = reachable.filter((each) => newNames.includes(each.name) || isUsed(each));
  // Some languages let tests reach what is private, but a public declaration of that name is the likelier one.
  const named = used.filter(
    (each) => !each.isPrivate || !used.some(({ name, isPrivate }) => name === each.name && !isPrivate),
  );
  const testCode = tests.flatMap(({ added }) => added).join('\n');
  const isNeededPart = ({ name, owner, isPrivate }: Placed) =>
    !isPrivate &&
    named.some((each) => each.kind === 'type' && each.name === owner?.name) &&
    (CONSTRUCTORS.includes(name) || new RegExp(String.raw`[.:]${escapePattern(name)}\b`).test(testCode));
  const needed = reachable.filter((each) => named.includes(each) || isNeededPart(each));
  const others = newNames.filter((name) => !needed.some((each) => wordPattern(name).test(each.name)));
  const imports = tests.flatMap(({ added }) => added.filter((line) => IMPORT.test(line))).join('\n');
  const newFiles = files.filter(({ path, isNew }) => {
    const stem = stemOf(path);
    return (
      isNew && !needed.some((each) => each.path === path) && (others.includes(stem) || wordPattern(stem).test(imports))
    );
  });
  return [
    ...newFiles.map(({ path }): NeededName => ({ kind: 'file', name: stemOf(path), path })),
    ...needed.map((each) => described('declaration', each.name, each)),
    ...others
      .filter((name) => !newFiles.some(({ path }) => stemOf(path) === name))
      .flatMap((name) => undeclared(name, declared, files) ?? []),
  ];
}

function described(kind: 'declaration' | 'parameter', name: string, { path, signature, owner }: Placed): NeededName {
  return { kind, name, path, signature, owner: owner?.name };
}

/** The name by which a file is imported. */
function stemOf(path: string): string {
  const { name, dir } = posix.parse(path);
  return ['index', '__init__', 'mod', 'init'].includes(name) && dir ? posix.basename(dir) : name;
}

/** A new function or type may be called by a word that the base has for something else, or that is not one plain word. */
function usedOnlyByNewTests(tests: ChangedFile[], files: ChangedFile[]): (declaration: Placed) => boolean {
  const code = (lines: string[]) => lines.filter((line) => !isCodeComment(line)).join('\n');
  const added = code(tests.flatMap((file) => file.added));
  const before = code([...tests, ...files].flatMap((file) => [...file.removed, ...file.context]));
  return ({ name, kind, signature, owner, isPrivate, isEntry }) => {
    if (isEntry) return false;
    if (kind === 'value' || CONSTRUCTORS.includes(name) || isPrivate || /\boverride\b/.test(signature)) return false;
    const word = escapePattern(name);
    const use = kind === 'type' ? wordPattern(name) : new RegExp(String.raw`(?<![\w$])${word}\(|[(/]${word}[ )]`);
    const isOwnerUsed = !owner || wordPattern(owner.name).test(added) || wordPattern(owner.name).test(before);
    return use.test(added) && isOwnerUsed && !wordPattern(name).test(before);
  };
}

function declarationsIn(path: string, { heading, lines }: Hunk): Placed[] {
  const texts = lines.map(({ text }) => text);
  // Git names the last line before the hunk that has no indent.
  const open = [{ indent: 0, declaration: declarationAt(path, [heading]) }];
  const found: Placed[] = [];
  for (const [at, { text, isAdded }] of lines.entries()) {
    if (!/\w/.test(text) || isCodeComment(text) || /^\s*(?:[)\]]|(?:public|protected|private):)/.test(text)) continue;
    const indent = indentOf(text);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const around = open.flatMap(({ declaration }) => declaration ?? []);
    const parent = open.at(-1)?.declaration;
    const head = texts.slice(at, at + LONGEST_HEAD);
    const declaration = declarationAt(path, head) ?? (parent?.kind === 'type' ? memberAt(text, parent) : undefined);
    open.push({ indent, declaration });
    if (!declaration) continue;
    const isOfObject = /^(?:[\w$]+\.)+[\w$]+\(/.test(declaration.signature);
    const isInBody = around.at(-1)?.kind === 'function' && declaration.kind !== 'type' && !isOfObject;
    const isStray = declaration.kind === 'value' && indent > 0 && parent?.kind !== 'type';
    const owner = around.findLast(({ kind }) => kind === 'type');
    const isEntry = parent?.kind === 'value';
    const isPrivate = [...around, declaration].some(({ signature }) => PRIVATE.test(signature));
    found.push({ ...declaration, path, isAdded, owner, isPrivate, isEntry, isLocal: isInBody || isStray });
  }
  return found;
}

/** A constant of an enumeration, or a field or a method that has no keyword. */
function memberAt(line: string, type: Declaration): Declaration | undefined {
  const isGo = /^type \w+ (?:struct|interface)$/.test(type.signature);
  const member = isGo ? /^\s*((\w+)[^`/]*)/ : /^\s*(?:\| |case )?((\w+))(?=\s*(?:[,;({]|of\b|$))/;
  const [, signature, name] = member.exec(line) ?? [];
  return signature && name
    ? { name, kind: 'value', signature: signature.trim().replace(/\s+/g, ' '), rest: '' }
    : undefined;
}

function undeclared(name: string, declared: Placed[], files: ChangedFile[]): NeededName | undefined {
  const word = wordPattern(name);
  const taker = declared.find(({ kind, signature, isLocal }) => kind !== 'value' && !isLocal && word.test(signature));
  if (taker) return described('parameter', name, taker);
  const file = files.find(({ added }) => added.some((line) => word.test(line) && !isCodeComment(line)));
  if (!file) return undefined;
  const literal = new RegExp(String.raw`(["'\`])[^\s"'\`]*${word.source}[^\s"'\`]*\1`);
  const isString = file.added.every((line) => !word.test(line) || isCodeComment(line) || literal.test(line));
  return { kind: isString ? 'string' : 'key', name, path: file.path };
}
