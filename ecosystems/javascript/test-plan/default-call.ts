import { posix } from 'node:path';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { unique } from '../../../core/util/text.ts';
import { isUnder } from '../../../core/util/tree.ts';
import { dependsOn, type Project } from './packages.ts';
import { withBrowser } from './runner-call.ts';
import type { JavaScriptRunner } from './runner-flags.ts';
import { importsOf, runnerImportedBy } from './test-source.ts';

interface Default {
  runner: JavaScriptRunner;
  /** By default, the runner's name. */
  argv?: string[];
  /** The packages that bring it. By default, the one with the runner's name. */
  packages?: string[];
  configFile?: RegExp;
  targets?: string[];
  /** By itself it looks no deeper than `test/`. */
  isShallow?: boolean;
  /** Unless it is configured, it must be told which files to run. */
  needsTargets?: boolean;
}

interface DefaultCall {
  test: TestCommand;
  source: string;
  /** The runner has a configuration there, and is not just a dependency. */
  isConfigured: boolean;
}

const DEFAULTS: Default[] = [
  { runner: 'vitest', argv: ['vitest', 'run'], configFile: /^vitest\.(config|workspace)\./ },
  { runner: 'jest', configFile: /^jest\.config\./ },
  { runner: 'mocha', configFile: /^(\.mocharc\.|test\/mocha\.opts$)/, isShallow: true },
  { runner: 'ava', configFile: /^ava\.config\./ },
  { runner: 'tap', configFile: /^\.taprc$/ },
  { runner: 'tape', targets: ['test.js', 'test/*.js'], isShallow: true },
  { runner: 'jasmine', configFile: /^spec\/support\/jasmine\./, needsTargets: true },
  {
    runner: 'jasmine',
    argv: ['jasmine-node', '--matchall'],
    packages: ['jasmine-node', 'grunt-jasmine-node'],
    needsTargets: true,
  },
  { runner: 'lab', packages: ['lab', '@hapi/lab'] },
  { runner: 'uvu' },
  { runner: 'vows', needsTargets: true },
  { runner: 'nodeunit', packages: ['nodeunit', 'grunt-contrib-nodeunit'], needsTargets: true },
  { runner: 'borp' },
  // These three need no package.
  { runner: 'node-test', argv: ['node', '--test'], packages: [], needsTargets: true },
  { runner: 'bun', argv: ['bun', 'test'], packages: [] },
  { runner: 'deno', argv: ['deno', 'test', '--allow-all'], packages: [] },
];

const KARMA_CONFIG = /^([\w.-]+\/)?karma[.-]conf(ig)?\.(c?js|ts|coffee)$/;

function callOf(candidate: Default, project: Project, cwd: string, isConfigured: boolean): TestCommand {
  const { runner, argv = [runner], isShallow, needsTargets } = candidate;
  const touched = scriptsIn(project.testFiles, cwd);
  const isFoundUnasked = isShallow ? touched.some((path) => /^(test\/)?[^/]+$/.test(path)) : !needsTargets;
  // Tests that lie beside the code have an ending of their own, such as `.spec.js`.
  const neighbours = unique(touched.map(patternLike));
  const targets = isConfigured || isFoundUnasked || touched.length === 0 ? (candidate.targets ?? []) : neighbours;
  return withBrowser({ runner, argv, targets, cwd, env: {} }, project);
}

function scriptsIn(testFiles: readonly string[], cwd: string): string[] {
  return testFiles
    .filter((path) => isUnder(path, cwd) && /\.[cm]?js$/.test(path))
    .map((path) => posix.relative(cwd, path))
    .filter((path) => !/(^|\/)(fixtures?|support|helpers?)\//.test(path));
}

/** A pattern for the test files that lie beside this one and are named as it is. */
export function patternLike(path: string): string {
  return path.replace(/[^/]*?(([._-](test|spec))?\.\w+)$/i, '*$1');
}

function fileLike(pattern: RegExp | undefined, { paths }: Project, cwd: string): string | undefined {
  const prefix = cwd === '.' ? '' : `${cwd}/`;
  const found = paths.filter((path) => path.startsWith(prefix) && pattern?.test(path.slice(prefix.length)));
  return found.sort((a, b) => a.length - b.length)[0];
}

/** The plain call of a runner that is configured in a folder, which need not be a package. */
export function configuredCall(project: Project, cwd: string): DefaultCall | undefined {
  for (const candidate of DEFAULTS.filter(({ configFile }) => configFile)) {
    const source = project.packages.get(cwd)?.keys.has(candidate.runner)
      ? `${posix.join(cwd, 'package.json')} ${candidate.runner}`
      : fileLike(candidate.configFile, project, cwd);
    if (source) return { test: callOf(candidate, project, cwd, true), source, isConfigured: true };
  }
  return undefined;
}

function installedCall(project: Project, cwd: string): DefaultCall | undefined {
  for (const candidate of DEFAULTS) {
    const name = (candidate.packages ?? [candidate.runner]).find((each) =>
      project.packages.get(cwd)?.dependencies.has(each),
    );
    const source = `${posix.join(cwd, 'package.json')} dependency ${name ?? ''}`;
    if (name) return { test: callOf(candidate, project, cwd, false), source, isConfigured: false };
  }
  return undefined;
}

/** The plain call of the runner that a touched test imports. */
export function importedCall(project: Project, cwd: string): DefaultCall | undefined {
  // A package.json without a name may only set the type of a folder's modules.
  if (cwd !== '.' && !project.packages.get(cwd)?.name) return undefined;
  for (const [path, text] of project.texts ?? []) {
    const candidate = DEFAULTS.find(({ runner }) => isUnder(path, cwd) && runner === runnerImportedBy(text));
    const names = candidate ? (candidate.packages ?? [candidate.runner]) : [];
    if (candidate && (names.length === 0 || names.some((name) => dependsOn(project.packages, cwd, name))))
      return { test: callOf(candidate, project, cwd, false), source: `the imports of ${path}`, isConfigured: false };
  }
  return undefined;
}

export function karmaCall(project: Project, cwd: string): DefaultCall | undefined {
  const source = dependsOn(project.packages, cwd, 'karma') ? fileLike(KARMA_CONFIG, project, cwd) : undefined;
  if (!source) return undefined;
  const argv = ['karma', 'start', posix.relative(cwd, source)];
  return { test: { runner: 'karma', argv, targets: [], cwd, env: {} }, source, isConfigured: false };
}

/** Tests that import nothing count on a page's globals. */
export function touchesPageScripts({ texts = new Map<string, string>() }: Project): boolean {
  return texts.size > 0 && [...texts.values()].every((text) => importsOf(text).length === 0);
}

/** For a package whose scripts hide the runner, behind make or gulp say: its plain call, and what names it. */
export function defaultCall(project: Project, cwd: string): DefaultCall | undefined {
  const configured = configuredCall(project, cwd);
  const imported = importedCall(project, cwd);
  const karma = karmaCall(project, cwd);
  if (configured && (!imported || imported.test.runner === configured.test.runner)) return configured;
  return imported ?? (touchesPageScripts(project) ? karma : undefined) ?? installedCall(project, cwd) ?? karma;
}
