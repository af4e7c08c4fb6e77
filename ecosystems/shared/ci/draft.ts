// What the reader of each kind of CI file gives, and the shapes that those files share.
import { z } from 'zod';
import { lenient } from '../../../core/util/tree.ts';

export type Variables = Record<string, string>;

export interface Script {
  run: string;
  cwd?: string;
  env?: Variables;
}

/** A server that CI starts beside a job. */
export interface Sidecar {
  /** As `name:tag`. A server that comes from no image has one that is made up from its name and version. */
  image: string;
  /** The names under which the job reaches it, beside `localhost`. */
  hosts?: string[];
  /** The image's variables, or the inputs of the action that starts it. */
  settings?: Variables;
  /** As Docker publishes them, such as `5433:5432`. */
  ports?: string[];
}

export interface Tool {
  /** Such as `node`, `python`, `go` or `java`. */
  name: string;
  version: string;
}

/** One cell of a Linux job. Cells of one job have the same name. */
export interface Draft {
  name: string;
  /** The values that set it apart from the job's other cells. */
  cell: string;
  scripts: Script[];
  /** The job's own variables. Its scripts have them too. */
  env: Variables;
  sidecars: Sidecar[];
  tools: Tool[];
}

/** Parses a YAML file of the repository. */
export type Load = (path: string) => Promise<unknown>;

export const OTHER_SYSTEM = /windows|macos|darwin|osx|freebsd|\bwin(32|64|\d{4})?\b|\bmac\b/i;

/** How deep files may call other files. */
export const MAX_DEPTH = 4;

export const Text = lenient(z.string());
export const Mapping = z.record(z.string(), z.unknown()).catch({});
export const listOf = <T extends z.ZodType>(item: T) =>
  z
    .array(lenient(item))
    .catch([])
    .transform((items) => items.filter((each) => each !== undefined));

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Array.isArray(value) ? value.flatMap(stringsIn) : [];

/** One string or several. Anchors often nest the lists. */
export const Lines = z.unknown().optional().transform(stringsIn);

function entriesIn(value: unknown): [string, string][] {
  if (Array.isArray(value)) return value.flatMap(entriesIn);
  if (typeof value === 'string') {
    const [, name, text = ''] = /^(\w+)=(.*)$/s.exec(value) ?? [];
    return name ? [[name, text]] : [];
  }
  return Object.entries(Mapping.parse(value)).flatMap(([name, item]): [string, string][] =>
    typeof item === 'string' ? [[name, item]] : [],
  );
}

/** A mapping, or a list of mappings or of `NAME=value`. */
export const Strings = z
  .unknown()
  .optional()
  .transform((value): Variables => Object.fromEntries(entriesIn(value)));

/** An image's name, alone or under a key. */
export const Image = lenient(
  z.union([
    z.string(),
    z.object({ image: z.string() }).transform(({ image }) => image),
    z.object({ name: z.string() }).transform(({ name }) => name),
  ]),
);

/** The same document with each of its strings changed. */
export function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

/** Fills in `$NAME`, `${NAME}` and `${NAME:-default}`. One that is not known stays. */
export function expandVariables(text: string, variables: Variables): string {
  return text.replace(
    /\$(?:(\w+)|\{(\w+)(?::?-([^}]*))?\})/g,
    (all, bare?: string, braced?: string, other?: string) => {
      const name = bare ?? braced ?? '';
      return (Object.hasOwn(variables, name) ? variables[name] : other) ?? all;
    },
  );
}

/** Variables that refer to each other, filled in. Those that need one from elsewhere, such as a secret, are left out. */
export function resolved(variables: Variables): Variables {
  const filled = Object.entries(variables).map(([name, value]) => [name, expandVariables(value, variables)] as const);
  return Object.fromEntries(filled.filter(([, value]) => !/\$[\w{(]/.test(value)));
}
