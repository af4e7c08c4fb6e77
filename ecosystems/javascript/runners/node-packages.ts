import { readFileSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { ancestors } from '../../../grader/paths.ts';

const JsonObject = z.record(z.string(), z.unknown());
type JsonObject = z.infer<typeof JsonObject>;

const Manifest = z.object({
  version: z.string(),
  bin: z.union([z.string(), z.record(z.string(), z.string())]).optional(),
});

export interface InstalledPackage {
  folder: string;
  major: number;
  minor: number;
  /** The script of its command, by default the one that has the package's name. */
  bin: string | undefined;
}

export function parseJsonObject(text: string): JsonObject | undefined {
  try {
    return JsonObject.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function readJsonObject(path: string): JsonObject | undefined {
  try {
    return parseJsonObject(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

/** The package that code in `cwd` would get. */
export function installedPackage(
  name: string,
  cwd: string,
  command = name.replace(/-cli$/, ''),
): InstalledPackage | undefined {
  for (const ancestor of ancestors(cwd)) {
    const link = join(ancestor, 'node_modules', name);
    const manifest = Manifest.safeParse(readJsonObject(join(link, 'package.json'))).data;
    if (!manifest) continue;
    const folder = realpathSync(link);
    const [major = 0, minor = 0] = manifest.version.split('.').map(Number);
    const bin = typeof manifest.bin === 'string' ? manifest.bin : manifest.bin?.[command];
    return { folder, major, minor, bin: bin && join(folder, bin) };
  }
  return undefined;
}

/** The same call with `hook` loaded first. NODE_OPTIONS would not do: Node 4 lacks it, and tests would inherit it. */
export function withPreload([program = '', ...args]: string[], hook: string, script: string | undefined): string[] {
  const isNode = basename(program) === 'node';
  return ['node', '--require', hook, ...(isNode ? [] : [script ?? program]), ...args];
}
