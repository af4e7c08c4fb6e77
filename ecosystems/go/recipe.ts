import { posix } from 'node:path';
import { readText } from '../../core/util/tree.ts';
import type { Given, Plan, Project } from '../ecosystem.ts';
import { findTestCall, optionValues } from '../shared/ci/test-call.ts';
import { planOf, step, testCommand } from '../shared/plan.ts';
import { atLeast, evidenceOf, finalVersion } from '../shared/release-lines.ts';
import { tagsFor } from './build-tags.ts';
import { compileCommand } from './build.ts';
import { generateSteps, placeholderSteps } from './generated.ts';
import { BEFORE_MODULES, chooseGo, goLines } from './go-version.ts';
import { gopathBuild } from './gopath/build.ts';
import { moduleBuild } from './module-build.ts';
import { moduleFiles, requirementsIn } from './modules.ts';
import { isTestSource, nearestPackages, patternOf, patternsOf, touchedModules } from './tested-packages.ts';

const CGO = { CC: 'gcc', CXX: 'g++', CGO_ENABLED: '1' };
/** With more requirements than this, each test program takes many seconds to link, and few packages are tested. */
const MANY_REQUIREMENTS = 120;
const NEAR_PACKAGES = 8;

export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan> {
  const found = touchedModules(project);
  const hasModules = found.length > 0;
  const modules = hasModules ? found : ['.'];
  const manifests = await moduleFiles(project.merged, modules);
  const least = repairs.includes('stand-ins') ? { version: '1.14', source: 'the first with -modfile' } : undefined;
  const lines = await goLines(project);
  const chosen = atLeast(lines, await chooseGo(project, manifests, lines), hasModules ? least : undefined);
  const version = finalVersion(
    hasModules ? lines : [BEFORE_MODULES, ...lines],
    chosen,
    repairs,
    given.toolchainVersion,
  );

  const ci = await findTestCall(project.base, ({ words }) => /^(go test|gotestsum|ginkgo)\b/.test(words.join(' ')));
  const [named = ''] = optionValues(ci?.words ?? [], '-tags', '--tags').filter((value) => /^\w[\w, ]*$/.test(value));
  const tags = await tagsFor(project, named.match(/\w+/g) ?? []);
  const flags = tags.length > 0 ? [`-tags=${tags.join(version.version === BEFORE_MODULES.version ? ' ' : ',')}`] : [];
  const short = ci?.words.includes('-short') && !(await asksIfShort(project)) ? ['-short'] : [];

  const isLarge = requirementsIn(manifests).length > MANY_REQUIREMENTS && project.testFiles.some(isTestSource);
  const others = repairs.includes('touched-packages') ? 0 : isLarge ? NEAR_PACKAGES : undefined;
  const parts = modules.map((module) => partOf(project, module, given.only, others));
  const tested = new Map(parts.map(({ module, folders }) => [module, folders]));
  const build = hasModules
    ? await moduleBuild(project, { tested, version: version.version, flags, repairs })
    : await gopathBuild(project);
  const generated = repairs.includes('generate')
    ? await Promise.all(modules.map((each) => generateSteps(project, each, version.version)))
    : [];
  const withCgo = Object.entries(CGO).map((variable) => variable.join('='));
  const standardLibrary = `${withCgo.join(' ')} ${compileCommand(['std'])}`;

  return planOf({
    ...build,
    ecosystem: 'go',
    // The `go` package would bring a second C compiler. This one does cgo with Debian's.
    toolchain: { name: 'go-nocgo', version: version.version, setup: [step(standardLibrary)] },
    systemPackages: ci?.systemPackages,
    env: { ...CGO, GOTOOLCHAIN: 'local', ...build.env },
    prepare: [
      ...placeholderSteps(repairs, modules[0] ?? '.'),
      ...generated.flatMap(({ prepare }) => prepare),
      ...parts.map(({ module, compiled }) => step(compileCommand(['-test', ...flags, ...compiled]), module)),
    ],
    build: generated.flatMap((steps) => steps.build),
    tests: parts.map(({ module, targets }) =>
      testCommand('go-test', ['go', 'test', ...flags, ...short], { targets, cwd: module, env: ci?.env ?? {} }),
    ),
    testedPackages: parts.flatMap(({ reached }) => reached),
    evidence: [
      evidenceOf('Go', version),
      ...build.evidence,
      ...flags.map((value) => ({ choice: 'tags', value, source: 'CI, and the constraints of the touched tests' })),
      ...(ci?.evidence ?? []),
    ],
  });
}

/** What is compiled and tested in one module: all of it, or the touched packages and a number of `others`. */
function partOf(project: Project, module: string, only: Given['only'], others: number | undefined) {
  const packages = others === undefined ? [] : nearestPackages(project, module, only, others);
  const isWhole = packages.length === 0;
  // A folder would stand for the packages below it too.
  const sources = project.merged.paths.filter((path) => isTestSource(path) && packages.includes(posix.dirname(path)));
  const compiled = patternsOf(project, module, isWhole ? only : sources);
  return {
    module,
    compiled,
    folders: compiled.map((pattern) => posix.join(module, pattern)),
    targets: isWhole ? ['./...'] : packages.map((folder) => patternOf(module, folder)),
    reached: isWhole ? [module] : sources,
  };
}

async function asksIfShort({ merged, testFiles }: Project): Promise<boolean> {
  const sources = await Promise.all(testFiles.filter(isTestSource).map((path) => readText(merged, path)));
  return sources.some((source) => source?.includes('testing.Short()'));
}
