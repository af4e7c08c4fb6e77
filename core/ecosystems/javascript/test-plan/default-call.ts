import { posix } from 'node:path';
import type { RunnerName, TestCommand } from '../../../recipe.ts';
import type { Project } from './packages.ts';

interface Default {
  runner: RunnerName;
  argv: string[];
  configFile?: RegExp;
  targets?: string[];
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
  { runner: 'mocha', argv: ['mocha'], configFile: /^(\.mocharc\.|test\/mocha\.opts$)/ },
  { runner: 'ava', argv: ['ava'], configFile: /^ava\.config\./ },
  { runner: 'tap', argv: ['tap'], configFile: /^\.taprc$/ },
  { runner: 'tape', argv: ['tape'], targets: ['test.js', 'test/*.js'] },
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
      const { runner, argv, targets = [] } = candidate;
      const source = sourceOf(candidate);
      if (source)
        return { test: { runner, argv, targets, cwd, env: {} }, source, isConfigured: sourceOf === configured };
    }
  }
  return undefined;
}
