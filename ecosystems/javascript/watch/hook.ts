// Loaded into each Node of a watched command. Grunt, gulp and scripts call some runners as libraries, which starts no
// program, so this records the command line that would do the same.
import { appendFileSync } from 'node:fs';
import Module from 'node:module';
import { basename } from 'node:path';
import { RECORDS_FILE } from '../../shared/watch/protocol.ts';
import { intercept } from '../reporters/intercept.ts';

interface Mocha {
  files: string[];
  options: { grep?: unknown; invert?: unknown };
  suite: { timeout(): number };
}

interface Jasmine {
  specFiles?: string[];
  helperFiles?: string[];
}

const TOOL = /(^|\/)(grunt|gulp|mocha|jasmine|jest|karma|istanbul|nyc|load-grunt)/;
const OF_A_PLUGIN = /\/node_modules\/(grunt|gulp)-[^/]+\/(?!.*node_modules\/)/;

/** Modules that the tests count on without loading them: compilers, and those that add globals. */
const preloaded: string[] = [];
let recorded = 0;
let ui = 'bdd';

function record(words: string[]): void {
  const variables = Object.keys(process.env).map((name) => name + '=' + String(process.env[name]));
  // Each call counts as a child of this process, with an id that no real one has.
  const head = [String(-(process.pid * 1000 + ++recorded)), String(process.pid), process.cwd(), String(words.length)];
  appendFileSync(RECORDS_FILE, head.concat(words, variables, '', '').join('\0'));
}

function optionsFor(flag: string, values: string[]): string[] {
  return values.reduce<string[]>((words, value) => words.concat(flag, value), []);
}

function sharedState(): string {
  const extensions = (Module as unknown as { _extensions: Record<string, unknown> })._extensions;
  const names = [global, Object.prototype, extensions].map((owner) => Object.getOwnPropertyNames(owner));
  return names.join() + String(extensions['.js']);
}

function watchMocha(prototype: object): void {
  intercept(prototype, 'ui', (_mocha, args, proceed) => {
    if (typeof args[0] === 'string') ui = args[0];
    return proceed();
  });
  function recordCall(mocha: Mocha): never {
    const grep = mocha.options.grep instanceof RegExp ? ['--grep', mocha.options.grep.source] : [];
    const options = ['--ui', ui, '--timeout', String(mocha.suite.timeout())].concat(grep);
    if (grep.length > 0 && mocha.options.invert) options.push('--invert');
    record(['mocha'].concat(options, optionsFor('--require', preloaded), mocha.files));
    process.exit(0);
  }
  // Some plugins load the files, and then make a runner of their own.
  ['run', 'loadFiles', 'loadFilesAsync'].forEach((name) => intercept<Mocha>(prototype, name, recordCall));
}

function watchJasmine(prototype: object): void {
  intercept<Jasmine>(prototype, 'execute', (jasmine, args) => {
    const helpers = preloaded.concat(jasmine.helperFiles ?? []).map((file) => '--helper=' + file);
    const files = Array.isArray(args[0]) && args[0].length > 0 ? (args[0] as string[]) : (jasmine.specFiles ?? []);
    record(['jasmine'].concat(helpers, files));
    process.exit(0);
  });
}

function watchJest(exports: object): object {
  const run = (args: string[] | undefined) => {
    record(['jest'].concat(args ?? []));
    process.exit(0);
  };
  // Its exports are getters, which cannot be replaced.
  return Object.create(exports, { run: { value: run } }) as object;
}

const watched: unknown[] = [];

intercept(Module, '_load', (_self, args, load) => {
  const name = String(args[0]);
  const parent = (args[1] as { filename?: string } | null)?.filename ?? '';
  const isTheProject = parent !== '' && (!/\/node_modules\//.test(parent) || OF_A_PLUGIN.test(parent));
  if (!isTheProject) return load();

  const before = sharedState();
  const exports = load() as { prototype: object };
  if (name === 'jest' || name === 'jest-cli') return watchJest(exports);
  if ((name === 'mocha' || name === 'jasmine') && watched.indexOf(exports) < 0) {
    watched.push(exports);
    (name === 'mocha' ? watchMocha : watchJasmine)(exports.prototype);
  }
  if (!TOOL.test(name) && sharedState() !== before) {
    preloaded.push(
      (Module as unknown as { _resolveFilename(...all: unknown[]): string })._resolveFilename(name, args[1]),
    );
  }
  return exports;
});

// Both print each task's name, which is the one sign of it that all their versions share.
const taskRunner = /^(grunt|gulp)/.exec(basename(process.argv[1] ?? ''))?.[1];
if (taskRunner) {
  intercept(process.stdout, 'write', (_stream, args, write) => {
    const task = /Running "(.+?)" .*task|Finished '(.+?)' after/.exec(String(args[0]));
    if (task) record([taskRunner + '-task', task[1] ?? task[2] ?? '']);
    return write();
  });
}
