// Runs `go` on a copy of go.mod or go.work that names the stand-ins, so that the repository's own files stay as they are.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { REPLACEMENTS } from '../places.ts';

const LOADS_MODULES = /^(build|generate|install|list|run|test|vet|mod download)(?= |$)/;
const LOCAL_FOLDER = /(?<=^\s*"?|use\s+"?|=>\s*"?)\.\.?(?:\/[^\s"]*)?/gm;

const [go = 'go', ...args] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'go-'));
const env = { ...process.env };
const read = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

function useStandIns(command: string[]): void {
  const [manifest = '', workspace = ''] = execFileSync(go, ['env', 'GOMOD', 'GOWORK'], { encoding: 'utf8' }).split(
    '\n',
  );
  const edits = (read(REPLACEMENTS).match(/.+/g) ?? []).map((line) => `-replace=${line}`);
  if (workspace.endsWith('.work')) {
    env.GOWORK = join(scratch, 'go.work');
    const text = read(workspace).replace(LOCAL_FOLDER, (folder) => resolve(dirname(workspace), folder));
    writeFileSync(env.GOWORK, text);
    execFileSync(go, ['work', 'edit', '-fmt', ...edits, env.GOWORK]);
  } else if (manifest.endsWith('.mod')) {
    const copy = join(scratch, 'go.mod');
    writeFileSync(copy, read(manifest));
    writeFileSync(join(scratch, 'go.sum'), read(manifest.replace(/mod$/, 'sum')));
    execFileSync(go, ['mod', 'edit', '-fmt', ...edits, copy]);
    args.splice(command.length, 0, `-modfile=${copy}`, ...(command[0] === 'mod' ? [] : ['-mod=mod']));
  }
}

try {
  const command = LOADS_MODULES.exec(args.join(' '))?.[0].split(' ');
  // `go install tool@version` ignores the module, and refuses a copy of its go.mod.
  if (command && !args.some((word) => /^[\w./-]+@\w/.test(word))) useStandIns(command);
  process.exitCode = spawnSync(go, args, { stdio: 'inherit', env }).status ?? 137;
} finally {
  rmSync(scratch, { recursive: true });
}
