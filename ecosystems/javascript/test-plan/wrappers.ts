import { posix } from 'node:path';
import { INTERPRETERS } from './runner-flags.ts';

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

const COVERAGE_FLAGS = `-r --reporter --report -x --exclude -n --include -e --extension -i --require --lines --branches
  --functions --statements --report-dir --reports-dir -o --dir --temp-dir --temp-directory --nycrc-path -c --config --src
  --root --cwd --print`;

/** Programs that only start another, each with its flags that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    env: '-u',
    export: '',
    'cross-env': '',
    'cross-env-shell': '',
    time: '',
    exec: '',
    npx: '-p --package',
    pnpx: '',
    bunx: '',
    'cross-var': '',
    'xvfb-maybe': '',
    nyc: COVERAGE_FLAGS,
    c8: COVERAGE_FLAGS,
  }).map(([name, flags]) => [name, flags.split(/\s+/)]),
);

const ISTANBUL = ['istanbul', 'babel-istanbul', 'isparta'];
const COVERAGE_TOOLS = [...ISTANBUL, 'nyc', 'c8'];

/** A program's name, without the path by which the script calls it. */
export function programName(word: string): string {
  const inPackage = /node_modules\/([^/.][^/]*)\/(?:.*\/)?(?:cli|index|entrypoint)[\w-]*(?:\.[cm]?js)?$/.exec(
    word,
  )?.[1];
  const name = inPackage ?? (word.includes('node_modules/') ? posix.basename(word).replace(/\.[cm]?js$/, '') : word);
  return name === '_mocha' ? 'mocha' : name;
}

function afterFlags(args: string[], valued: string[]): string[] {
  let index = 0;
  for (let word = args[0]; word?.startsWith('-'); word = args[index]) {
    index += valued.includes(word) || /^(true|false|\d+)$/.test(args[index + 1] ?? '') ? 2 : 1;
  }
  return args.slice(index);
}

/** `istanbul cover SCRIPT OPTIONS -- ARGUMENTS` */
function afterIstanbul(args: string[]): string[] {
  const divider = args.includes('--') ? args.indexOf('--') : args.length;
  const [script = ''] = afterFlags(args.slice(1, divider), COVERAGE_FLAGS.split(/\s+/));
  const isProjectFile = programName(script) === script && /\.js$|\//.test(script);
  return [...(isProjectFile ? ['node'] : []), script, ...args.slice(divider + 1)];
}

export interface Unwrapped {
  words: string[];
  env: Record<string, string>;
  /** Modules that a coverage tool was told to load. The tests need them without it too. */
  requires: string[];
  /** nyc also loads the modules that its configuration names. */
  usesNyc?: boolean;
}

/** Strips variable assignments, launchers and coverage tools from a command. */
export function unwrap(words: string[], found: Omit<Unwrapped, 'words'> = { env: {}, requires: [] }): Unwrapped {
  const [first = '', ...args] = words;
  const [, name, value = ''] = ASSIGNMENT.exec(first) ?? [];
  if (name) return unwrap(args, { ...found, env: { ...found.env, [name]: value } });

  const program = programName(first);
  if (ISTANBUL.includes(program) && /^(cover|test)$/.test(args[0] ?? '')) return unwrap(afterIstanbul(args), found);
  if (/^(npm|pnpm|yarn)$/.test(program) && args[0] === 'exec') return unwrap(afterFlags(args.slice(1), []), found);

  // As in `babel-node node_modules/.bin/isparta cover _mocha`, where the tests need the interpreter too.
  const tool = INTERPRETERS.includes(program) ? args.findIndex((word) => !word.startsWith('-')) : -1;
  if (COVERAGE_TOOLS.includes(programName(args[tool] ?? '')) && args[tool]?.includes('node_modules/')) {
    const inner = unwrap(args.slice(tool), found);
    const [runner = '', ...rest] = inner.words;
    const script = runner === 'node' ? [] : [`node_modules/.bin/${runner === 'mocha' ? '_mocha' : runner}`];
    return program === 'node' && tool === 0
      ? inner
      : { ...inner, words: [program, ...args.slice(0, tool), ...script, ...rest] };
  }

  const valued = WRAPPERS.get(program);
  if (!valued) return { ...found, words: words.length > 0 ? [program, ...args] : [] };
  const inner = afterFlags(args, valued);
  if (valued.length > 2 && /^(report|check-coverage|merge)$/.test(inner[0] ?? '')) return { ...found, words };
  const own = args.slice(0, args.length - inner.length);
  const requires = own.filter((_, index) => program === 'nyc' && /^(-i|--require)$/.test(own[index - 1] ?? ''));
  return unwrap(inner, {
    ...found,
    requires: [...found.requires, ...requires],
    ...(program === 'nyc' && { usesNyc: true }),
  });
}
