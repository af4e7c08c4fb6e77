import type { Step } from '../../../../core/image/recipe.ts';
import { treeOf } from '../../../../core/util/tree.ts';
import { deriveTestPlan, type TestPlan } from '../../../../ecosystems/javascript/test-plan/index.ts';

export type Scripts = Record<string, string>;
export type Files = Record<string, object | string>;

export function planFor(files: Files, testFiles = ['test/a.js']) {
  const texts = Object.entries(files).map(
    ([path, it]) => [path, typeof it === 'string' ? it : JSON.stringify(it)] as const,
  );
  return deriveTestPlan({ tree: treeOf(Object.fromEntries(texts)), testFiles });
}

const inFolder = (cwd: string) => (cwd === '.' ? '' : `(${cwd}) `);
export const steps = (list: Step[] | undefined) => list?.map(({ run, cwd }) => inFolder(cwd) + run);

/** Each command as `(cwd) runner: VARIABLES argv | targets`. A fallback begins with `else`. */
export function calls(plan: TestPlan | undefined): string[] | undefined {
  return plan?.tests.map(({ runner, argv, targets, cwd, env, fallbackFor }) => {
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const words = [...variables, ...argv, ...(targets.length > 0 ? ['|', ...targets] : [])];
    return `${fallbackFor ? 'else ' : ''}${inFolder(cwd)}${runner}: ${words.join(' ')}`;
  });
}
