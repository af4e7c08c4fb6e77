import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { dependsOn, type Project } from './packages.ts';
import { type JavaScriptRunner, splitArguments } from './runner-flags.ts';
import type { Command } from './scripts.ts';
import { programName, unwrap } from './wrappers.ts';

/** How a call begins, and the runner behind it. */
const CALLS: [RegExp, JavaScriptRunner][] = [
  [/^jest$/, 'jest'],
  [/^(react-scripts(-ts)?|react-app-rewired|craco|tsdx|dts|kcd-scripts|razzle) test$/, 'jest'],
  [/^vue-cli-service test:unit$/, 'jest'],
  [/^vitest( (run|watch|dev))?$/, 'vitest'],
  [/^(ts-)?mocha$/, 'mocha'],
  [/^ava$/, 'ava'],
  [/^tap( run)?$/, 'tap'],
  [/^(tape|blue-tape|babel-tape-runner|tape-es|ts-tape)$/, 'tape'],
];

const INTERPRETERS = ['node', 'babel-node', 'ts-node', 'tsx', 'esno', 'esr'];
/** Runners that the grader can judge only as a whole. */
const OTHER_RUNNERS = /^(jasmine(-node)?|uvu|qunit|lab|nodeunit|vows|expresso|borp|testee)$/;
const TEST_PROGRAM = /(^|[/._-])(tests?|specs?)([/._-]|$)/;

type Call = Pick<TestCommand, 'runner' | 'argv' | 'targets'>;

function directCall(words: string[]): Call | undefined {
  for (const length of [2, 1]) {
    const head = words.slice(0, length);
    const runner = CALLS.find(([pattern]) => head.length === length && pattern.test(head.join(' ')))?.[1];
    if (!runner) continue;
    const { options, targets } = splitArguments(runner, words.slice(length));
    if (runner === 'vitest' && /^(bench|typecheck|related|list)$/.test(targets[0] ?? '')) return undefined;
    return { runner, argv: [...(runner === 'vitest' ? ['vitest', 'run'] : head), ...options], targets };
  }
  return OTHER_RUNNERS.test(words[0] ?? '') ? { runner: 'exit-status', argv: words, targets: [] } : undefined;
}

function interpretedCall([interpreter = '', ...args]: string[], uses: (name: string) => boolean): Call | undefined {
  const { options, targets } = splitArguments('node-test', args);
  if (options.includes('--test')) return { runner: 'node-test', argv: [interpreter, ...options], targets };

  const [script] = targets;
  if (script === undefined) return undefined;
  const launcher = [interpreter, ...args.slice(0, args.indexOf(script))];
  const scriptArgs = args.slice(launcher.length);
  if (script.includes('node_modules/')) {
    const inner = directCall([programName(script), ...scriptArgs]);
    const isPlainNode = launcher.length === 1 && interpreter === 'node';
    return inner && (isPlainNode ? inner : { ...inner, argv: [...launcher, script, ...inner.argv.slice(1)] });
  }

  // A launcher of the project's own, as in `node scripts/with-env.js mocha test/`.
  const launched = TEST_PROGRAM.test(script) ? undefined : directCall(unwrap(scriptArgs).words);
  if (launched && uses(launched.argv[0] ?? '')) return launched;

  if (!TEST_PROGRAM.test(script) || /build|generate|lint|setup|prepare|clean/.test(script)) return undefined;
  const runner = uses('tape') ? 'tape' : ['tap', 'zora'].some(uses) ? 'tap' : undefined;
  if (runner && scriptArgs.length === 0) return { runner, argv: launcher, targets: [script] };
  return { runner: 'exit-status', argv: [...launcher, script, ...scriptArgs], targets: [] };
}

/** To `sh`, `**` is `*`. The runner sees the pattern itself only where that matches nothing. */
function asShellWouldMatch(target: string, command: Command, paths: string[]): string {
  if (!command.globs.includes(target) || !target.includes('**')) return target;
  const shallow = target.replace(/\*{2,}/g, '*');
  const matches = picomatch(posix.join(command.cwd, shallow));
  return !shallow.includes('{') && paths.some((path) => matches(path)) ? shallow : target;
}

/** The test command that a script's command amounts to, if it runs tests. */
export function runnerCall(command: Command, project: Project): TestCommand | undefined {
  const { words, cwd, env } = command;
  const uses = (name: string) => dependsOn(project.packages, cwd, name);
  const call = INTERPRETERS.includes(words[0] ?? '') ? interpretedCall(words, uses) : directCall(words);
  if (!call) return undefined;
  const takesRequires = ['mocha', 'tape', 'node-test'].includes(call.runner);
  const requires = takesRequires ? command.requires.flatMap((module) => ['--require', module]) : [];
  const targets = call.targets.map((target) => asShellWouldMatch(target, command, project.paths));
  return { runner: call.runner, argv: [...call.argv, ...requires], targets, cwd, env };
}
