// Reads a declaration's head from lines of code, by the forms that languages have in common.
import { posix } from 'node:path';

export interface Declaration {
  name: string;
  kind: 'function' | 'type' | 'value';
  /** With no body, and no value. */
  signature: string;
  /** What was cut off after it. */
  rest: string;
}

const NAME = String.raw`(?<name>[A-Za-z_$][\w$]*[?!']?)`;
const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\([\w ]+\))?|public|protected|private(?:\[\w+\])?|fileprivate|internal|package|open|static|final|abstract|sealed|override|async|unsafe|extern(?: "C")?|inline|const|constexpr|virtual|local|mutable|mutating|suspend|data|case|implicit|lazy|readonly|operator|infix|class|enum|typedef|get|set|@\w+(?:\([^()]*\))?) )*`;
const form = (kind: Declaration['kind'], pattern: string, only?: RegExp) => ({
  kind,
  pattern: new RegExp(`^${pattern}`),
  only,
});

const C_LIKE = /\.(?:java|c|cc|cpp|cxx|h|hh|hpp|hxx|dart)$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const ML = /\.(?:mli?|fsi?)$/;
const NOT_A_TYPE = String.raw`(?!(?:return|new|throw|else|await|case|yield|delete|assert|goto|if|for|while|switch|catch)\b)`;
const TYPE = String.raw`${NOT_A_TYPE}(?:[\w:.?]+(?:<[^=;()]*>)?(?:\[\])*\??[ *&]+|<[^=;()]*> ){1,8}`;

/** The first that fits counts. */
const FORMS = [
  form('function', String.raw`\((?:defn-?|defmacro|defmulti) (?:\^\S+ )*(?<name>[^\s()[\]]+)`),
  form('type', String.raw`\((?:defrecord|deftype|defprotocol) (?<name>[^\s()[\]]+)`),
  form('value', String.raw`\((?:def|defonce) (?:\^\S+ )*(?<name>[^\s()[\]]+)`),
  form('function', String.raw`(?:-spec )?(?<name>[a-z]\w*)(?=\()`, /\.[eh]rl$/),
  form('function', String.raw`${NAME}(?= +::)`, /\.hs$/),
  form('function', String.raw`(?<name>[\w.]+)(?= *(?:<-|=) *function\b)`, /\.r$/i),
  form('function', String.raw`(?:\w+\.)?${NAME}(?=\(.*\)(?: where .*)? = )`, /\.jl$/),
  form(
    'value',
    String.raw`(?:let|and|val|external|(?:static |abstract )?member) (?:rec |inline |private )*(?:\w+\.)?${NAME}`,
    ML,
  ),
  form(
    'function',
    String.raw`${MODIFIERS}(?:def|defp|defmacro|defguard|fn|fun|func|function\*?|macro|macro_rules!) (?:\([^()]*\) |<[^()]*> )?(?:[\w<>?]+[.:])*${NAME}`,
  ),
  form(
    'type',
    String.raw`${MODIFIERS}(?:class|struct|enum|interface|trait|type|typealias|protocol|object|record|module|defmodule|data|newtype|exception|union|mixin|actor) (?:\w+\.)*${NAME}(?! *\*| \w+ *[(;]|\.)`,
  ),
  form('type', String.raw`${MODIFIERS}(?:impl(?:<[^()]*?>)? (?:.* for )?|extension )${NAME}`, /\.(?:rs|swift)$/),
  form('function', String.raw`# ?define ${NAME}`, C_LIKE),
  form('value', String.raw`${MODIFIERS}(?:const|let|var|val|static) (?:mut )?${NAME}(?= *(?:[:=;]|$))`),
  form('value', String.raw`(?:const|var) ${NAME}`, /\.go$/),
  form('function', String.raw`${TYPE}(?:\w+::)*${NAME}(?=\()`, C_LIKE),
  form(
    'function',
    String.raw`${MODIFIERS}${NOT_A_TYPE}\*?${NAME}(?=\??(?:<[^()]*>)?\((?:[^()'"]*\)(?::.*| \{.*)|)$)`,
    SCRIPT,
  ),
  form('function', String.raw`${MODIFIERS}(?<name>init)(?=[?!]?\()`, /\.swift$/),
  form('value', String.raw`${TYPE}${NAME}(?= *[=;])`, C_LIKE),
  form('value', String.raw`${MODIFIERS}(?:[\w$]+\.)*${NAME}(?=\??:(?!=)| *(?:=(?![=>])|<-))`),
];

const FUNCTION_VALUE =
  /^\s*(?:=|<-|:)\s*(?:async\s*)?(?:function\b\*?\s*\w*\s*(?=\()|(?=(?:<[^()]*>)?\((?:[^()]|\([^()]*\))*\)\s*(?::[^=;]+)?=>)|(?<only>\w+)\s*=>)/;
const STRING_OR_COMMENT =
  /("""[^]*?"""|"(?:[^"\\]|\\.)*"|'(?:[^'\\\n]|\\.)*'(?!\w))|(?:\/\/|(?<=\s)(?:#|--) ).*|\/\*[^]*?\*\//g;
const BODY = /^(?:[{;\n]|=>|=(?!=)|<-|:\s*$|,?\s+do\b|\s+(?:when|where|with)\b)/;
/** In these, a body may follow the parameters with no mark between. */
const ENDS_WITH_PARAMETERS = /\.(?:lua|jl|r|erl|hrl|exs?|c|cc|cpp|cxx|h|hh|hpp|hxx)$/i;
const PLAIN_DEFAULT = /^\s*(?:[\w.:-]+|"[^"]{0,20}"|'[^']{0,20}'|\[\]|\{\}|\(\))\s*$/;

/** The declaration that the first of these lines begins, if any. The others are there for a head of several lines. */
export function declarationAt(path: string, lines: readonly string[]): Declaration | undefined {
  const first = lines[0] ?? '';
  // Generated code is no interface, and would take the patterns long.
  if (first.length > 400) return undefined;
  const file = posix.basename(path);
  for (const { kind, pattern, only } of FORMS) {
    const match = only?.test(file) === false ? null : pattern.exec(first.trim());
    const name = match?.groups?.name;
    if (!name || (/\.(?:[eh]rl|jl)$/.test(file) && only && /^\s/.test(first))) continue;
    const text = lines.join('\n').trim().slice(match[0].length);
    const after = text.replace(STRING_OR_COMMENT, (_all, literal?: string) => literal ?? '');
    return { name, ...headOf(file, kind, match[0], after) };
  }
  return undefined;
}

/** Whether a line declares a function or a type, and has nothing of its body. */
export function isOnlySignature(path: string, line: string): boolean {
  const declaration = declarationAt(path, [line]);
  return (
    declaration !== undefined && declaration.kind !== 'value' && !/\w/.test(declaration.rest.replace(/\bdo\b/, ''))
  );
}

function headOf(file: string, kind: Declaration['kind'], start: string, after: string): Omit<Declaration, 'name'> {
  if (start.startsWith('(')) {
    const parameters = kind === 'value' ? '' : /^\s*(?:"(?:[^"\\]|\\.)*"\s*)?\(?(\[[^\]]*\]+)/.exec(after)?.[1];
    return {
      kind,
      signature: `${[start, parameters].filter(Boolean).join(' ')})`,
      rest: after.replace(parameters ?? '', ''),
    };
  }
  const assigned = FUNCTION_VALUE.exec(after);
  if (assigned?.groups?.only)
    return { kind: 'function', signature: `${start}(${assigned.groups.only})`, rest: after.slice(assigned[0].length) };
  const text = after.slice(assigned?.[0].length ?? 0);
  const isFunction = kind === 'function' || assigned !== null;
  const endsEarly = isFunction && ENDS_WITH_PARAMETERS.test(file) && !start.startsWith('-spec');
  // After a bare name a colon may begin a value, and after a Python head it begins the body.
  const endsAtColon =
    isFunction || kind === 'type' ? /\.pyi?$/.test(file) : /^[\w$.]+$/.test(start) && !isTyped(file, text);
  const head = start.startsWith('#') && !text.startsWith('(') ? '' : upToBody(text, endsEarly, endsAtColon, file);
  const signature = (start + withPlainDefaults(head))
    .replace(/\s+/g, ' ')
    .replace(/(?<=[([]) |,? (?=[)\]])|[ ,]+$/g, '');
  return {
    kind: isFunction || (ML.test(file) && head.trim()) ? 'function' : kind,
    signature,
    rest: text.slice(head.length),
  };
}

/** `name: string`, as against `name: value`. */
function isTyped(file: string, text: string): boolean {
  return (
    /\.(?:pyi?|[cm]?tsx?|rs|kt|scala|swift)$/.test(file) &&
    /^\??: *(?:[A-Z&]|(?:str|string|int|number|bool|boolean|float|list|dict|[uif]\d+|usize)\b)[^("'\n]*(?:[=\n]|$)/.test(
      text,
    )
  );
}

function upToBody(text: string, endsWithParameters: boolean, endsAtColon: boolean, file: string): string {
  const masked = text.replace(STRING_OR_COMMENT, (literal) => '"'.repeat(literal.length));
  // A Haskell type has no body, and arrows of both kinds.
  if (file.endsWith('.hs') && /^ +::/.test(text)) return /^.*(?:\n +(?:->|=>).*)*/.exec(text)?.[0] ?? '';
  let depth = 0;
  for (let at = 0; at < masked.length; at++) {
    const character = masked.charAt(at);
    if (depth === 0 && (BODY.test(masked.slice(at, at + 12)) || (endsAtColon && character === ':')))
      return text.slice(0, at);
    if ('([{'.includes(character)) depth++;
    if (')]}'.includes(character) && --depth <= 0 && (endsWithParameters || depth < 0))
      return text.slice(0, at + 1 + depth);
  }
  // The head goes on beyond the hunk, or was misread.
  return depth === 0 ? text : text.replace(/([([{])[^]*/, '$1…');
}

/** A parameter's default may be any code. */
function withPlainDefaults(head: string): string {
  const masked = head.replace(STRING_OR_COMMENT, (literal) => '"'.repeat(literal.length));
  const sign = /(?<![=!<>])=(?![=>])|\\\\/.exec(masked);
  if (!sign) return head;
  const start = sign.index + sign[0].length;
  let end = start;
  for (let depth = 0; end < masked.length; end++) {
    const character = masked.charAt(end);
    if (depth === 0 && ',)]}'.includes(character)) break;
    if ('([{'.includes(character)) depth++;
    if (')]}'.includes(character)) depth--;
  }
  const value = head.slice(start, end);
  return head.slice(0, start) + (PLAIN_DEFAULT.test(value) ? value : ' …') + withPlainDefaults(head.slice(end));
}
