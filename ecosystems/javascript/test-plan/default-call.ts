import { posix } from 'node:path';
import type { RunnerName, TestCommand } from '../../../core/image/recipe.ts';
import { unique } from '../../../core/util/text.ts';
import type { Project } from './packages.ts';

interface Default {
  runner: RunnerName;
  argv: string[];
  configFile?: RegExp;
  targets?: string[];
  /** By itself it looks no deeper than `test/`. */
  isShallow?: boolean;
}

interface DefaultCall {
  test: TestCommand;
  source: string;
  /** The runner has a configuration there, and is not just a dependency. */
  isConfigured: boolean;
}

const DEFAULTS: Default[] = [
  { runner: 'vitest', argv: ['vitest', 'run'], configFile: /^vitest\.(config|workspace)\./ },
  { runner: 'jest', argv: ['jest'], configFile: /^jest\.config\./ },
  { runner: 'mocha', argv: ['mocha'], configFile: /^(\.mocharc\.|test\/mocha\.opts$)/, isShallow: true },
  { runner: 'ava', argv: ['ava'], configFile: /^ava\.config\./ },
  { runner: 'tap', argv: ['tap'], configFile: /^\.taprc$/ },
  { runner: 'tape', argv: ['tape'], targets: ['test.js', 'test/*.js'], isShallow: true },
];

/** For a package whose scripts hide the runner, behind make or gulp say: its plain call, and what names it. */
export function defaultCall(project: Project, cwd: string): DefaultCall | undefined {
  const manifest = project.packages.get(cwd);
  const manifestPath = posix.join(cwd, 'package.json');
  const prefix = cwd === '.' ? '' : `${cwd}/`;
  const configured = ({ runner, configFile }: Default) =>
    manifest?.keys.has(runner)
      ? `${manifestPath} ${runner}`
      : project.paths.find((path) => path.startsWith(prefix) && configFile?.test(path.slice(prefix.length)));
  const installed = ({ runner }: Default) =>
    manifest?.dependencies.has(runner) ? `${manifestPath} dependency ${runner}` : undefined;

  for (const sourceOf of [configured, installed]) {
    for (const candidate of DEFAULTS) {
      const source = sourceOf(candidate);
      if (!source) continue;
      const { runner, argv, isShallow } = candidate;
      const isConfigured = sourceOf === configured;
      const nested = isShallow && !isConfigured ? nestedTests(project.testFiles, prefix) : [];
      const targets = nested.length > 0 ? nested : (candidate.targets ?? []);
      return { test: { runner, argv, targets, cwd, env: {} }, source, isConfigured };
    }
  }
  return undefined;
}

/** The touched tests with their neighbours, unless one lies where a runner would find it unasked. */
function nestedTests(testFiles: readonly string[], prefix: string): string[] {
  const scripts = testFiles
    .filter((path) => path.startsWith(prefix) && /\.[cm]?js$/.test(path))
    .map((path) => path.slice(prefix.length))
    .filter((path) => !/(^|\/)(fixtures?|support|helpers?)\//.test(path));
  if (scripts.some((path) => /^(test\/)?[^/]+$/.test(path))) return [];
  // Tests that lie beside the code have an ending of their own, such as `.spec.js`.
  return unique(scripts.map((path) => path.replace(/[^/]*?(([._-](test|spec))?\.\w+)$/, '*$1')));
}
