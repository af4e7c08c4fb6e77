// Type tests are slow to check, so they run only for a pull request that touches some.
import { posix } from 'node:path';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { isUnder } from '../../../core/util/tree.ts';
import { dependsOn, type Project } from './packages.ts';
import { splitArguments, valuesOf } from './runner-flags.ts';
import { type PackagePlan, planOfCall, planScript } from './script-plan.ts';
import type { Command } from './scripts.ts';
import { importsOf, isTypeTest } from './test-source.ts';

const TYPE_SCRIPT = /^test$|type|typing|tsd|dts|tsc|(^|[:_-])ts$/i;

function typeCall({ words: [program, ...args], cwd, env }: Command, touched: string[]): TestCommand | undefined {
  if (program === 'tsd') return { runner: 'tsd', argv: [program, ...args], targets: [], cwd, env };
  if (program === 'vitest' && args.some((word) => /^(--)?typecheck/.test(word))) {
    const { options } = splitArguments('vitest', args);
    const argv = [program, args.includes('typecheck') ? 'typecheck' : 'run', ...options];
    // The project's ordinary call may check types too.
    return { runner: 'vitest', argv, targets: [], cwd, env, fallbackFor: touched };
  }
  if (program !== 'tsc' || args.some((word) => /^(-b|--build)$/.test(word))) return undefined;
  const { options, targets } = splitArguments('tsc', args);
  const paths = [...valuesOf(options, ['-p', '--project']), ...targets];
  const folders = paths.map((path) =>
    posix.join(cwd, /\.\w+$/.test(path) ? posix.dirname(path) : path).replace(/\/$/, ''),
  );
  const mayHoldThem = folders.length === 0 || touched.some((file) => folders.some((folder) => isUnder(file, folder)));
  const isCheck = options.includes('--noEmit') || paths.some((path) => /test|spec|typ/.test(path));
  return isCheck && mayHoldThem ? { runner: 'tsc', argv: [program, ...options], targets, cwd, env } : undefined;
}

/** For a project with no script that checks them. */
function plainCall(project: Project, cwd: string, touched: string[]): TestCommand | undefined {
  const imports = touched.flatMap((file) => importsOf(project.texts?.get(file) ?? ''));
  const uses = (name: string) => imports.includes(name) && dependsOn(project.packages, cwd, name);
  const common = { targets: [], cwd, env: {} };
  if (uses('tsd')) return { runner: 'tsd', argv: ['tsd'], ...common };
  const fallbackFor = touched.filter((file) => /-d\.\w+$/.test(file));
  const isVitests = uses('vitest') && fallbackFor.length > 0;
  return isVitests
    ? { runner: 'vitest', argv: ['vitest', 'run', '--typecheck.only'], ...common, fallbackFor }
    : undefined;
}

function planTypeTests(project: Project, folder: string): PackagePlan | undefined {
  const touched = [...(project.texts ?? [])].flatMap(([path, text]) =>
    isUnder(path, folder) && isTypeTest(path, text) ? path : [],
  );
  if (touched.length === 0) return undefined;
  const names = [...(project.packages.get(folder)?.scripts.keys() ?? [])].filter(
    (name) => TYPE_SCRIPT.test(name) && !name.includes('watch'),
  );
  const plans = names.flatMap(
    (name) => planScript(project, folder, name, { callOf: (command) => typeCall(command, touched) }) ?? [],
  );
  // The more a call says, the likelier it is meant for these files and not for the whole project.
  const rank = ({ tests }: PackagePlan) =>
    Math.max(
      ...tests.map(({ runner, argv, targets }) =>
        runner === 'tsc' ? Number(/test|spec|typ/.test([...argv, ...targets].join(' '))) : 2,
      ),
    );
  const plain = plainCall(project, folder, touched);
  return [...plans, ...(plain ? [planOfCall(plain, `the imports of ${touched.join(', ')}`)] : [])].sort(
    (a, b) => rank(b) - rank(a),
  )[0];
}

export function withTypeTests(
  plan: PackagePlan | undefined,
  project: Project,
  folder: string,
): PackagePlan | undefined {
  const types = planTypeTests(project, folder);
  if (!plan || !types) return plan ?? types;
  return {
    tests: [...plan.tests, ...types.tests],
    build: [...plan.build, ...types.build],
    optionalBuild: [...plan.optionalBuild, ...types.optionalBuild],
    evidence: [...plan.evidence, ...types.evidence],
    isExplicit: plan.isExplicit,
  };
}
