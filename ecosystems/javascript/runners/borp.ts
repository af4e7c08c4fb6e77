import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../../core/util/json.ts';
import { captures } from '../../../core/util/text.ts';
import { ancestors, isWithin } from '../../../grader/paths.ts';
import { ask, readReport, type RunContext, type Runner } from '../../../grader/runner.ts';
import { valuesOf } from '../test-plan/runner-flags.ts';
import { nodeTest } from './node-test.ts';

const TsConfig = z.object({
  compilerOptions: z.object({ outDir: z.string().optional() }),
  references: z.array(z.unknown()).optional(),
});

/** Compiles the project as borp does, and gives the folder in which it then looks for tests. */
async function compile(argv: string[], context: RunContext): Promise<string> {
  const cwd = ancestors(context.cwd).find((folder) => existsSync(join(folder, 'tsconfig.json')));
  if (!cwd || !isWithin(cwd, context.root) || argv.some((word) => /^(-T|--no-typescript)$/.test(word)))
    return context.cwd;
  const config = parseJson(TsConfig, (await ask(context, ['tsc', '--showConfig'], { cwd })).stdout);
  await context.execute({ argv: config?.references?.length ? ['tsc', '--build'] : ['tsc'], cwd });
  const { outDir } = config?.compilerOptions ?? {};
  const built = outDir === undefined ? context.cwd : resolve(cwd, outDir);
  for (const script of valuesOf(argv, ['-P', '--post-compile']))
    await context.execute({ argv: ['node', join(built, script.replace(/\.ts$/, '.js'))], cwd });
  return built;
}

/** The list under `files` in its configuration. */
function configuredFiles(cwd: string): string[] {
  const text = readReport(join(cwd, '.borp.yaml')) || readReport(join(cwd, '.borp.yml'));
  return captures(/^files:.*\n((?:\s*[-#].*\n?)+)/m.exec(text)?.[1] ?? '', /^\s*-\s*['"]?([^'"\s]+)/gm);
}

/** borp compiles TypeScript and hands the files to node:test, so this does the same. Ids name the sources. */
export const borp: Runner = {
  async run(command, context) {
    const { argv } = command;
    const { cwd, root } = context;
    const built = await compile(argv, context);
    const toBuilt = (path: string) => join(built, path).replace(/\.([cm]?)ts$/, '.$1js');
    const given = [...command.targets, ...configuredFiles(cwd)];
    const patterns = given.length > 0 ? given : valuesOf(argv, ['-p', '--pattern']);
    const targets = [
      ...(patterns.length > 0 ? patterns : ['**/*.test.{cjs,mjs,js}']),
      ...valuesOf(argv, ['-i', '--ignore']).map((pattern) => `!${pattern}`),
    ].map((pattern) =>
      pattern.replace(/^(!?)(.*)/s, (_, not: string, path: string) => not + (relative(cwd, toBuilt(path)) || '.')),
    );

    const only = context.only?.map((path) => toBuilt(relative(cwd, path))) ?? null;
    const node = ['node', ...argv.filter((word) => word === '--expose-gc')];
    const report = await nodeTest.run({ ...command, argv: node, targets }, { ...context, only });

    function sourceOf(path: string): string {
      const same = join(cwd, relative(built, join(root, path)));
      const source = [same.replace(/\.([cm]?)js$/, '.$1ts'), same].find((file) => existsSync(file));
      return source ? relative(root, source) : path;
    }
    return { ...report, files: report.files.map((file) => ({ ...file, path: sourceOf(file.path) })) };
  },
};
