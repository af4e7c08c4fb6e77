import { posix } from 'node:path';

export interface Interpreter {
  /** What comes before the script's path. It is named, as a script need not be executable. */
  argv: string[];
  /** Debian's. They are installed at once, since a harness reports a missing interpreter in its own words. */
  packages: string[];
}

const INTERPRETERS = {
  sh: { argv: ['bash'], packages: [] },
  python: { argv: ['python3'], packages: ['python-is-python3'] },
  perl: { argv: ['perl'], packages: [] },
  tclsh: { argv: ['tclsh'], packages: ['tcl'] },
  expect: { argv: ['expect'], packages: ['expect'] },
  ruby: { argv: ['ruby'], packages: ['ruby'] },
  bats: { argv: ['bats', '--tap'], packages: ['bats'] },
  cram: { argv: ['cram3'], packages: ['python3-cram'] },
} satisfies Record<string, Interpreter>;
type Name = keyof typeof INTERPRETERS;

const BY_ENDING: Partial<Record<string, Name>> = {
  '.sh': 'sh',
  '.bash': 'sh',
  '.py': 'python',
  '.pl': 'perl',
  '.t': 'perl',
  '.tcl': 'tclsh',
  '.exp': 'expect',
  '.rb': 'ruby',
  '.bats': 'bats',
};

function nameOf(path: string, text: string): Name | undefined {
  const [firstLine = ''] = /^#!.*/.exec(text) ?? [];
  const named = (Object.keys(INTERPRETERS) as Name[]).findLast((name) => firstLine.includes(name));
  if (path.endsWith('.t') && !named && /^ {2}\$ /m.test(text)) return 'cram';
  return named ?? BY_ENDING[posix.extname(path)];
}

export function isScript(path: string, text: string): boolean {
  return nameOf(path, text) !== undefined;
}

/** A file of no known language is taken to be a program. */
export function interpreterOf(path: string, text: string): Interpreter {
  const name = nameOf(path, text);
  return name ? INTERPRETERS[name] : { argv: [], packages: [] };
}
