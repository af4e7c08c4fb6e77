import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { unique } from '../../../core/util/text.ts';
import { dependsOn, type Project, TEST_PROGRAM } from './packages.ts';
import { INTERPRETERS, type JavaScriptRunner, splitArguments } from './runner-flags.ts';
import type { Command } from './scripts.ts';
import { runnerImportedBy } from './test-source.ts';
import { CHROMIUM } from './tools.ts';
import { programName, unwrap } from './wrappers.ts';

/** How a call begins, and the runner behind it. */
const CALLS: [RegExp, JavaScriptRunner][] = [
  [/^jest$/, 'jest'],
  [/^(react-scripts(-ts)?|react-app-rewired|rescripts|craco|tsdx|dts|kcd-scripts|razzle) test$/, 'jest'],
  [/^(vue-cli-service test:unit|wp-scripts test-unit-js)$/, 'jest'],
  [/^vitest( (run|watch|dev))?$/, 'vitest'],
  [/^(ts-)?mocha$/, 'mocha'],
  [/^ava$/, 'ava'],
  [/^tap( run)?$/, 'tap'],
  [/^(tape|blue-tape|babel-tape-runner|tape-es|ts-tape)$/, 'tape'],
  [/^jasmine(-node|-ts)?$/, 'jasmine'],
  [/^lab$/, 'lab'],
  [/^uvu$/, 'uvu'],
  [/^qunit$/, 'qunit'],
  [/^vows$/, 'vows'],
  [/^nodeunit$/, 'nodeunit'],
  [/^borp$/, 'borp'],
  [/^(karma start|ng test)$/, 'karma'],
  [/^bun test$/, 'bun'],
  [/^deno test$/, 'deno'],
];

/** Runners that the grader can judge only as a whole. Before version 1, `qunit` was another program, with these flags. */
const OTHER_RUNNERS = /^(expresso|testee)( |$)|^qunit .*(?<= )(-[ct]|--code|--tests) /;

type Call = Pick<TestCommand, 'runner' | 'argv' | 'targets'>;

function directCall(words: string[]): Call | undefined {
  if (OTHER_RUNNERS.test(words.join(' '))) return { runner: 'exit-status', argv: words, targets: [] };
  for (const length of [2, 1]) {
    const head = words.slice(0, length);
    const runner = CALLS.find(([pattern]) => head.length === length && pattern.test(head.join(' ')))?.[1];
    if (!runner) continue;
    // To Mocha itself, `-p` means parallel.
    const args = words.slice(length).map((word) => (head[0] === 'ts-mocha' && word === '-p' ? '--project' : word));
    const { options, targets } = splitArguments(runner, args);
    if (runner === 'vitest' && /^(bench|typecheck|related|list)$/.test(targets[0] ?? '')) return undefined;
    // What Karma is given is a configuration, and Jasmine takes variables among its files.
    const kept = targets.filter((word) => runner === 'karma' || (runner === 'jasmine' && word.includes('=')));
    const argv = [...(runner === 'vitest' ? ['vitest', 'run'] : head), ...kept, ...options];
    return { runner, argv, targets: targets.filter((word) => !kept.includes(word)) };
  }
  return undefined;
}

/** For `node SCRIPT`, by the runner that the script imports. It either holds tests or starts the runner. */
function scriptCall(
  runner: JavaScriptRunner | undefined,
  launcher: string[],
  [script = '', ...args]: string[],
): Call | undefined {
  if (runner === 'mocha' || runner === 'jasmine' || runner === 'nodeunit' || runner === 'karma')
    return { runner, argv: [...launcher, script, ...args], targets: [] };
  if (args.length > 0) return undefined;
  if (runner === 'node-test') return { runner, argv: [...launcher, '--test'], targets: [script] };
  return runner === 'tape' || runner === 'tap' || runner === 'vows'
    ? { runner, argv: launcher, targets: [script] }
    : undefined;
}

function interpretedCall(
  { words: [interpreter = '', ...args], cwd }: Command,
  { packages }: Project,
): Call | undefined {
  const uses = (name: string) => dependsOn(packages, cwd, name);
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

  // As in `cd test && node index.js`.
  const path = packages.has(cwd) ? script : posix.join(posix.basename(cwd), script);
  if (!TEST_PROGRAM.test(path) || /build|generate|lint|setup|prepare|clean/.test(script)) return undefined;
  const imported = runnerImportedBy(packages.get(cwd)?.programs.get(posix.normalize(script)) ?? '');
  const runner = imported ?? (uses('tape') ? 'tape' : ['tap', 'zora'].some(uses) ? 'tap' : undefined);
  const words = [script, ...scriptArgs];
  // Only targets are expanded as a shell would.
  const start = words.some((word) => word.includes('*')) ? 0 : words.length;
  const whole: Call = {
    runner: 'exit-status',
    argv: [...launcher, ...words.slice(0, start)],
    targets: words.slice(start),
  };
  return scriptCall(runner, launcher, words) ?? whole;
}

/** To `sh`, `**` is `*`. The runner sees the pattern itself only where that matches nothing. */
function asShellWouldMatch(target: string, command: Command, paths: string[]): string {
  if (!command.globs.includes(target) || !target.includes('**')) return target;
  const shallow = target.replace(/\*{2,}/g, '*');
  const matches = picomatch(posix.join(command.cwd, shallow));
  return !shallow.includes('{') && paths.some((path) => matches(path)) ? shallow : target;
}

/** Tells the image and the reporter that Vitest may need a browser. */
export function withBrowser(test: TestCommand, { packages }: Project): TestCommand {
  const providers = ['@vitest/browser', '@vitest/browser-playwright'];
  const mayNeedOne = test.runner === 'vitest' && providers.some((name) => dependsOn(packages, test.cwd, name));
  return mayNeedOne ? { ...test, env: { ...test.env, CHROME_BIN: CHROMIUM } } : test;
}

/** The test command that a script's command amounts to, if it runs tests. */
export function runnerCall(command: Command, project: Project): TestCommand | undefined {
  const { words, cwd, env } = command;
  const call = INTERPRETERS.includes(words[0] ?? '') ? interpretedCall(command, project) : directCall(words);
  if (!call) return undefined;
  const configured = command.usesNyc ? (project.packages.get(cwd)?.nycRequires ?? []) : [];
  const requires = unique([...command.requires, ...configured]).flatMap((module) => {
    if (call.argv[0] === 'jasmine') return `--require=${module}`;
    return ['mocha', 'tape', 'node-test', 'uvu', 'qunit'].includes(call.runner) ? ['--require', module] : [];
  });
  const targets = call.targets.map((target) => asShellWouldMatch(target, command, project.paths));
  return withBrowser({ runner: call.runner, argv: [...call.argv, ...requires], targets, cwd, env }, project);
}
