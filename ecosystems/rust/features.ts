import { posix } from 'node:path';
import { captures, unique } from '../../core/util/text.ts';
import { readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { optionValues } from '../shared/ci/test-call.ts';
import { readersOf } from '../shared/suite.ts';
import { isRustSource } from './files.ts';
import { inlineTestsOf } from './inline-tests.ts';
import type { Workspace } from './manifests.ts';
import { packagesHolding } from './packages.ts';
import { filesAbove } from './test-modules.ts';

const NOT_FOR_STABLE = /nightly|unstable|simd|bench|fuzz|docs|no[-_]?std|rustc|loom|miri|specializ/;
const CONDITION = /#!?\[cfg\(([^\]]*)\)\]/g;
const IGNORED_WITHOUT = /#\[cfg_attr\(\s*not\(([^\]]*)\),\s*ignore/g;
const NEGATION = /\bnot\((?:[^()]|\([^()]*\))*\)/g;
const FEATURE = /\bfeature\s*=\s*"([\w+-]+)"/g;

interface Setting {
  /** With the fix, which may add the feature that its tests need. */
  workspace: Workspace;
  /** The folders of the packages that are tested. Cargo refuses the features of others. */
  selected: readonly string[];
  inCi: readonly string[];
  repairs: readonly string[];
}

/** The features that CI tests with, and those that the touched code and tests are gated on. */
export async function featureFlags(project: Project, { workspace, selected, inCi, repairs }: Setting) {
  const last = repairs.findLast((name) => name.endsWith('-features'));
  if (last === 'default-features') return [];
  if (last === 'all-features' || (!last && inCi.includes('--all-features'))) return ['--all-features'];

  const isAlone = last === 'no-default-features';
  const named =
    last && !isAlone ? [] : optionValues(inCi, '--features', '-F').flatMap((value) => value.split(/[\s,]+/));
  const features: string[] = [];
  const testFiles = unique([
    ...project.testFiles,
    ...(await readersOf({ isTestSource: isRustSource }, project)).certain,
    ...(await callersOfPublishedSuite(project)),
  ]);
  for (const file of [...testFiles, ...project.fixFiles].filter(isRustSource)) {
    const [folder = ''] = packagesHolding(workspace, [file]);
    if (!selected.includes(folder)) continue;
    const manifest = workspace.manifests.get(folder);
    const target = manifest?.test?.find(({ name, path }) =>
      path ? posix.join(folder, path) === file : posix.relative(folder, file).split(/[/.]/)[1] === name,
    );
    const needed = [...(target?.['required-features'] ?? []), ...(await gatesOf({ ...project, testFiles }, file))];
    const isOwnTest = testFiles.includes(file);
    const wanted = [...named, ...needed].filter(
      (name) => !NOT_FOR_STABLE.test(name) || (isOwnTest && /unstable|simd/.test(name) && needed.includes(name)),
    );
    const prefix = folder === workspace.root ? '' : `${manifest?.package?.name ?? ''}/`;
    features.push(...wanted.map((name) => prefix + name).filter((name) => isDeclared(workspace, name)));
  }
  return [...(isAlone ? ['--no-default-features'] : []), ...featureOption(unique(features).sort())];
}

/** A suite in `src/tests` may be only functions, which the package's integration tests call under their own gates. */
async function callersOfPublishedSuite({ merged, testFiles }: Project): Promise<string[]> {
  const folders = unique(testFiles.flatMap((file) => /^((?:.*\/)?)src\/tests\/.*\.rs$/.exec(file)?.[1] ?? []));
  const isIntegrationTest = (path: string) =>
    isRustSource(path) && folders.some((folder) => posix.dirname(path) === `${folder}tests`);
  const callers: string[] = [];
  for (const path of merged.paths.filter(isIntegrationTest)) {
    if (/\btests::/.test((await readText(merged, path)) ?? '')) callers.push(path);
  }
  return callers;
}

const featureOption = (names: string[]) => (names.length > 0 ? [`--features=${names.join(',')}`] : []);

function isDeclared({ root, manifests }: Workspace, feature: string): boolean {
  const [name = '', owner] = feature.split('/').reverse();
  const manifest = owner ? [...manifests.values()].find((each) => each.package?.name === owner) : manifests.get(root);
  return name in (manifest?.features ?? {}) || name in ((manifest?.dependencies as object | undefined) ?? {});
}

/** The same options, without the features that this workspace does not have yet. */
export function declaredOnly(flags: readonly string[], workspace: Workspace): string[] {
  return flags.flatMap((flag) => {
    const names = /^--features=(.*)/.exec(flag)?.[1]?.split(',');
    return names ? featureOption(names.filter((name) => isDeclared(workspace, name))) : flag;
  });
}

/** The features that the attributes in a text ask for. Of alternatives, which may exclude each other, only the first. */
export function gatesIn(text: string): string[] {
  return [...captures(text, CONDITION), ...captures(text, IGNORED_WITHOUT)].flatMap((condition) => {
    const wanted = condition
      .replace(NEGATION, '')
      .replace(/\bany\(([^()]*)\)/g, (_, all: string) => all.match(FEATURE)?.[0] ?? '');
    return captures(wanted, FEATURE);
  });
}

async function gatesOf({ merged, testFiles, fixFiles }: Project, file: string): Promise<string[]> {
  const text = (await readText(merged, file)) ?? '';
  const tests = !testFiles.includes(file) ? '' : fixFiles.includes(file) ? inlineTestsOf(text) : text;
  const ofFile = text.match(/^#!\[cfg\(.*/gm) ?? [];
  return gatesIn([tests, ...ofFile, ...(await attributesAbove(merged, file))].join('\n'));
}

/** The attributes on the declarations of a file's module, and of those around it. */
async function attributesAbove(tree: Tree, file: string): Promise<string[]> {
  const attributes: string[] = [];
  for (const path of filesAbove(file).filter((each) => each !== file && tree.paths.includes(each))) {
    const source = (await readText(tree, path)) ?? '';
    const [module] = posix.relative(path.replace(/(^|\/)(lib|main|mod)\.rs$|\.rs$/, ''), file).split(/[/.]/);
    const declarations = [...source.matchAll(/((?:^(?:#\[|\/\/).*\r?\n)+)(?:pub(?:\(\w+\))? )?mod (\w+);/gm)];
    attributes.push(...declarations.flatMap(([, above = '', name]) => (name === module ? above : [])));
  }
  return attributes;
}
