// The unprivileged user who builds and tests a prediction. The image has none, and all its files are root's.
import { execFileSync, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { appendFileSync, chmodSync, chownSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { encodePath } from './git-index.ts';
import { ancestors, INSTALL_FOLDERS, isWithin } from './paths.ts';
import type { OwnFolder } from './runner.ts';

const NAME = 'tester';
/** Anyone may add to such a folder, but remove only their own files. */
const STICKY = '1777';
/** Deep enough for the folders of Go's build cache. */
const HOME_DEPTH = '3';
/** Deep enough for the lock of Go's module cache. */
const LOCK_DEPTH = '5';
/** Changing an owner copies the file out of its layer. Compilers replace these without writing to them. */
const COMPILED = /\.(?:rlib|rmeta|so|o)$|\/[^/.]+$/;
const LARGE_BYTES = 2 ** 20;

export interface Access {
  root: string;
  /** The grader's folder. */
  home: string;
  scratch: string;
  /** Absolute paths of the files that the user must not change. */
  tests: string[];
  own: OwnFolder[];
}

/** Paths are Latin-1, as names need not be UTF-8. */
function find(...args: string[]): string[] {
  return execFileSync('find', args, { encoding: 'latin1', maxBuffer: Infinity }).split('\0').filter(Boolean);
}

/** Several at once, since each waits for the disk. */
function forAll(paths: readonly string[], ...command: string[]): void {
  const input = Buffer.from(paths.join('\0'), 'latin1');
  execFileSync('xargs', ['--null', '--no-run-if-empty', '--max-procs=8', '--max-args=200', ...command], { input });
}

export class TestUser {
  /** Random, as graders that share a process namespace must not end each other's programs. */
  readonly id = randomInt(50_000, 60_000);
  readonly variables = { USER: NAME, LOGNAME: NAME };

  /** Undefined where the grader cannot become another user, as under Apptainer. */
  static create(access: Access): TestUser | undefined {
    const user = new TestUser();
    if (process.getuid?.() !== 0 || spawnSync('true', { uid: user.id, gid: user.id }).error) return undefined;
    user.#register();
    user.#grant(access);
    return user;
  }

  give(folder: string): void {
    chownSync(folder, this.id, this.id);
  }

  killAll(): void {
    spawnSync('bash', ['-c', 'kill -KILL -1'], { uid: this.id, gid: this.id, cwd: '/' });
  }

  /** The JVM takes the home folder from here. It stays root's, as the image keeps packages and caches there. */
  #register(): void {
    appendFileSync('/etc/passwd', `${NAME}:x:${this.id}:${this.id}::${homedir()}:/bin/bash\n`);
    appendFileSync('/etc/group', `${NAME}:x:${this.id}:\n`);
    appendFileSync('/etc/gitconfig', '\n[safe]\n\tdirectory = *\n');
  }

  #grant({ root, home, scratch, tests, own }: Access): void {
    for (const name of readdirSync(home).filter((each) => /\.(json|patch)$/.test(each)))
      chmodSync(join(home, name), 0o600);
    chmodSync(scratch, 0o711);

    const installed = INSTALL_FOLDERS.map(({ folder }) => folder);
    const kept = ['.git', ...installed, ...own.flatMap(({ except }) => except)]
      .flatMap((name) => ['-o', '-name', name])
      .slice(1);
    const folders = [root, ...new Set(own.map(({ folder }) => folder).filter((folder) => existsSync(folder)))];
    const entries = find(
      ...folders,
      '(',
      ...kept,
      ')',
      '-prune',
      '-printf',
      'k0 %p\\0',
      '-o',
      '-printf',
      '%y%s %p\\0',
    ).map((entry) => {
      const [, type, size, path = ''] = /^(.)(\d+) (.*)$/s.exec(entry) ?? [];
      return {
        path,
        isKept: type === 'k' || (Number(size) > LARGE_BYTES && type === 'f' && COMPILED.test(path)),
        type,
      };
    });
    const installations = entries.flatMap(({ type, path }) => (type === 'k' ? path : []));
    const locked = new Set([...tests.map(encodePath), ...installations]);
    // Whoever owns a folder can put another file in the place of root's.
    const above = new Set(
      [...locked].flatMap((path) => ancestors(path).slice(1)).filter((path) => isWithin(path, encodePath(root))),
    );
    const owned = entries.filter(({ path, isKept }) => !isKept && !locked.has(path) && !above.has(path));
    const present = new Set(entries.map(({ path }) => path));

    const owner = `${this.id}:${this.id}`;
    forAll(
      owned.map(({ path }) => path),
      'chown',
      '--no-dereference',
      owner,
    );
    forAll(installations.flatMap(cachesIn), 'chown', '--recursive', '--no-dereference', owner);
    forAll(
      [...above].filter((path) => present.has(path)),
      'chmod',
      STICKY,
    );
    openHome();
  }
}

/** Lets others read the packages in the home folder, and add to its caches. */
function openHome(): void {
  const inHome = (...tests: string[]) => find(homedir(), ...tests, '-print0');
  // Go before 1.14 unpacks modules for their owner alone, and some crates have such modes too.
  forAll(inHome('(', '-not', '-perm', '-o=r', '-o', '-type', 'd', '-not', '-perm', '-o=x', ')'), 'chmod', 'o+rX');
  // A tool opens a lock for writing, also where it will only read.
  forAll(
    inHome('-maxdepth', LOCK_DEPTH, '-type', 'f', '-empty', '(', '-name', 'lock', '-o', '-name', '*.lock', ')'),
    'chmod',
    'o+w',
  );
  forAll(inHome('-maxdepth', HOME_DEPTH, '-type', 'd', '-uid', '0'), 'chmod', STICKY);
}

/** Makes the folders that tools write among the installed packages. */
function cachesIn(installation: string): string[] {
  const names = INSTALL_FOLDERS.find(({ folder }) => folder === basename(installation))?.caches ?? [];
  const caches = names.map((name) => join(installation, name));
  return caches.filter((path) => {
    try {
      mkdirSync(Buffer.from(path, 'latin1'), { recursive: true });
      return true;
    } catch {
      // A fixture may be a file or a broken link of that name.
      return false;
    }
  });
}
