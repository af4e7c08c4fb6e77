import { posix } from 'node:path';
import { captures, unique } from '../../core/util/text.ts';
import { nearestWith, readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { optionValues } from '../shared/ci/test-call.ts';
import { inlineTestsOf } from './inline-tests.ts';
import type { Workspace } from './manifests.ts';

const NOT_FOR_STABLE = /nightly|unstable|simd|bench|fuzz|docs|no[-_]?std|rustc|loom|miri|specializ/;
const GATE = /#!?\[cfg\((?:all\((?:[^()]*,\s*)?|any\()?feature\s*=\s*"([\w+-]+)"/g;

/** The features that CI tests with, and those that the touched code and tests are gated on. */
export async function featureFlags(
  project: Project,
  workspace: Workspace,
  inCi: readonly string[],
  repairs: readonly string[],
) {
  const last = repairs.findLast((name) => name.endsWith('-features'));
  if (last === 'default-features') return [];
  if (last === 'all-features' || (!last && inCi.includes('--all-features'))) return ['--all-features'];

  const named = last ? [] : optionValues(inCi, '--features', '-F').flatMap((value) => value.split(/[\s,]+/));
  const features: string[] = [];
  for (const file of [...project.testFiles, ...project.fixFiles].filter((path) => path.endsWith('.rs'))) {
    const folder = nearestWith(project.base, ['Cargo.toml'], file) ?? '.';
    const manifest = workspace.manifests.get(folder);
    const target = manifest?.test?.find(({ name }) => name === posix.basename(file, '.rs'));
    const wanted = [...named, ...(target?.['required-features'] ?? []), ...(await gatesOf(project, folder, file))];
    const isDeclared = (name: string) =>
      name in (manifest?.features ?? {}) || name in ((manifest?.dependencies as object | undefined) ?? {});
    const prefix = folder === workspace.root ? '' : `${manifest?.package?.name ?? ''}/`;
    features.push(
      ...wanted.filter((name) => isDeclared(name) && !NOT_FOR_STABLE.test(name)).map((name) => prefix + name),
    );
  }
  return features.length > 0 ? [`--features=${unique(features).sort().join(',')}`] : [];
}

async function gatesOf({ merged, testFiles, fixFiles }: Project, folder: string, file: string): Promise<string[]> {
  const text = (await readText(merged, file)) ?? '';
  const tests = !testFiles.includes(file) ? '' : fixFiles.includes(file) ? inlineTestsOf(text) : text;
  const modules = posix.relative(folder, file).replace(/\.rs$/, '').split('/');
  const library = (await readText(merged, posix.join(folder, 'src/lib.rs'))) ?? '';
  const declarations = [...library.matchAll(/((?:^#\[.*\]\r?\n)+)(?:pub(?:\(\w+\))? )?mod (\w+);/gm)];
  const above = declarations.filter(([, , name = '']) => modules.includes(name)).map(([, attributes]) => attributes);
  return captures([tests, ...above].join('\n'), GATE);
}
