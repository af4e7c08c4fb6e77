// The module proxy's protocol. `go list -versions` would hide pseudo-versions, which are all that many modules have.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { REGISTRIES } from '../../../core/image/network/network.ts';
import { parseJson } from '../../../core/util/json.ts';
import { download } from '../../shared/download.ts';

export const PROXY = /^https?:[^,|]+/.exec(process.env.GOPROXY ?? '')?.[0] ?? REGISTRIES.go.url;

const Info = z.object({ Version: z.string(), Time: z.string() });

function get(path: string): Promise<Buffer | undefined> {
  return download(`${PROXY}/${path.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`)}`);
}

/** Empty if there is no such module. */
export async function versionsOf(module: string): Promise<string[]> {
  const list = await get(`${module}/@v/list`);
  const listed = list?.toString().match(/^v\S+/gm);
  if (listed) return listed;
  const latest = list && parseJson(Info, (await get(`${module}/@latest`))?.toString() ?? '');
  return latest ? [latest.Version] : [];
}

/** `revision` is a version, a tag or a commit. */
export async function infoOf(module: string, revision: string) {
  return parseJson(Info, (await get(`${module}/@v/${revision}.info`))?.toString() ?? '');
}

export async function manifestOf(module: string, version: string): Promise<string | undefined> {
  return (await get(`${module}/@v/${version}.mod`))?.toString();
}

/** Returns whether the proxy has that version's files. */
export async function unpack(module: string, version: string, folder: string): Promise<boolean> {
  const archive = await get(`${module}/@v/${version}.zip`);
  for (const [name, content] of Object.entries(archive ? unzipSync(archive) : {})) {
    if (name.endsWith('/') || name.split('/').includes('..')) continue;
    const path = join(folder, name.slice(`${module}@${version}/`.length));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return archive !== undefined;
}
