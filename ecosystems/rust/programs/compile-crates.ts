// Compiles a workspace's dependencies, starting from what the repository's last such build made.
//   compile-crates CACHE_FOLDER TARGET_FOLDER CARGO_COMMAND…
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { outsideUnitsIn, unitFilesIn } from '../compiled-units.ts';

const MAX_WAIT_SECONDS = 300;
const [cache = '', target = '', cargo = '', ...args] = process.argv.slice(2);

function compile() {
  const { status, stdout } = spawnSync(cargo, [...args, '--message-format=json'], {
    env: { ...process.env, CARGO_TARGET_DIR: target },
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) console.log('What did not compile is left to the task layer.');
  return { succeeded: status === 0, used: outsideUnitsIn(stdout) };
}

/** Cargo's hashes leave out the system's libraries, which build scripts look for. */
function folderForThisSystem(): string {
  const system = createHash('sha256').update(execFileSync(cargo, ['--version']));
  for (const path of ['/var/lib/dpkg/status', '/etc/ld.so.cache'].filter(existsSync)) system.update(readFileSync(path));
  return join(cache, 'cargo', system.digest('hex'));
}

/** One archive holds one build. Crates of two builds may not fit together, as compiling is not always reproducible. */
async function compileWithCache(folder: string): Promise<void> {
  const archive = join(folder, 'units.tar');
  // The first build uses every core, so another loses little by waiting for its crates.
  const isFirst = mkdirSync(folder, { recursive: true }) !== undefined;
  for (let waited = 0; !isFirst && !existsSync(archive) && waited < MAX_WAIT_SECONDS; waited++) await sleep(1000);

  mkdirSync(target, { recursive: true });
  if (existsSync(archive)) {
    execFileSync('tar', ['-xf', archive, '-C', target]);
    // The same sources were vendored a moment ago, and Cargo would take them for edited.
    execFileSync('find', [target, '-exec', 'touch', '-h', '-d', `@${Math.floor(Date.now() / 1000)}`, '{}', '+']);
  }
  const restored = unitFilesIn(target);
  const { succeeded, used } = compile();
  // What only another commit uses must not stay in this one's image.
  for (const { path, hash } of restored)
    if (!used.has(hash)) rmSync(join(target, path), { recursive: true, force: true });

  if (!succeeded && existsSync(archive)) return;
  const draft = `${archive}.${randomUUID()}`;
  const input = unitFilesIn(target)
    .flatMap(({ path, hash }) => (used.has(hash) ? `${path}\0` : []))
    .join('');
  execFileSync('tar', ['-cf', draft, '-C', target, '--null', '-T', '-'], { input });
  renameSync(draft, archive);
}

if (existsSync(cache)) await compileWithCache(folderForThisSystem());
else compile();
