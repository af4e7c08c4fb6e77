// Cargo names each file of a compiled crate by a hash of its version, features, dependencies and compiler.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../core/util/json.ts';

const FOLDERS = ['debug/.fingerprint', 'debug/build', 'debug/deps'];
const HASH = /-([0-9a-f]{16})(?:\.[\w.]+)?$/;

const Message = z.object({
  package_id: z.string(),
  filenames: z.array(z.string()).default([]),
  out_dir: z.string().optional(),
});

/** The hashes of the crates from a registry or from git that `--message-format=json` reports as built or fresh. */
export function outsideUnitsIn(messages: string): Set<string> {
  const paths = messages.split('\n').flatMap((line) => {
    const message = parseJson(Message, line);
    const isOutside = message && /(?:^|\()(?:registry|sparse|git)\+/.test(message.package_id);
    return isOutside ? [...message.filenames, message.out_dir ?? ''] : [];
  });
  return new Set(paths.flatMap((path) => path.split('/')).flatMap((segment) => HASH.exec(segment)?.[1] ?? []));
}

/** Each file or folder of a target folder that belongs to one compiled crate. */
export function unitFilesIn(target: string): { path: string; hash: string }[] {
  return FOLDERS.filter((folder) => existsSync(join(target, folder))).flatMap((folder) =>
    readdirSync(join(target, folder)).map((name) => ({ path: join(folder, name), hash: HASH.exec(name)?.[1] ?? '' })),
  );
}
