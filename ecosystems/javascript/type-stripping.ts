// Later releases of a Node line load TypeScript themselves. That overtakes loaders such as ts-node, and fails on what
// they accept, such as enums.
import type { TestCommand } from '../../core/image/recipe.ts';
import type { Project } from '../ecosystem.ts';

/** When 22.18 and 23.6 were released, which first did so unasked. */
const SINCE = { node22: '2025-07-31', later: '2025-01-07' };

/** Turns that off for a pull request that was merged before it. `version` stands for a line's last release. */
export function withoutTypeStripping(test: TestCommand, { date, testFiles }: Project, version: string): TestCommand {
  const major = Number(/^\d+$/.exec(version)?.[0] ?? 0);
  const isLater = major >= 22 && date < (major === 22 ? SINCE.node22 : SINCE.later);
  if (!isLater || !testFiles.some((path) => /\.[cm]?ts$/.test(path))) return test;
  // It comes first, so that the project's own option for stripping types overrules it.
  const options = `--no-experimental-strip-types ${test.env.NODE_OPTIONS ?? ''}`.trim();
  return { ...test, env: { ...test.env, NODE_OPTIONS: options } };
}
