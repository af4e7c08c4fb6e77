import { posix } from 'node:path';
import type { TestCommand } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { escapePattern, unique } from '../../core/util/text.ts';
import { fileIn, foldersAbove, isUnder, readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { step, testCommand } from '../shared/plan.ts';
import { isLarge, JOBS, SOURCE, type BuildSystem, type NativeBuild, type Setting } from './build-system.ts';
import { BUILD_FILES } from './files.ts';
import { OTHER_TEST_COMMAND, planHarness } from './harness/index.ts';
import { IF_HEADER_CHANGED, parseMakefile, reachedFrom, REMAKE, type Makefile } from './makefile.ts';

const ENTRIES = ['check', 'test', 'tests', 'unittest', 'run-tests', 'run_tests'];
const TEMPLATES = ['Makefile.in', 'makefile.in', 'GNUmakefile.in'];
const FRAMEWORK = /#\s*include\s*[<"].*(gtest\.h|gmock\.h|catch[\w/]*\.hpp|doctest\.h)/;
const VARIANT = /32|64|dll|valgrind|[amt]san|cov|bench|qemu|clean|install/;

interface Found {
  cwd: string;
  /** What to make before the tests can run. */
  programs: string[];
  argv: string[];
  files: string[];
}

export const make: BuildSystem = {
  name: 'Make',
  files: BUILD_FILES.make,
  inCi: /^g?make$/,
  plan: (setting) => planMake(setting, false),
};

/**
 * A Makefile has no list of tests, so this follows each touched test to the target that runs it. `isConfigured` says
 * that a script writes the Makefile, or a part of it.
 */
export async function planMake(setting: Setting, isConfigured: boolean): Promise<NativeBuild | undefined> {
  const { project, root, ci, repairs } = setting;
  const byCall = new Map<string, Found>();
  const add = (found: Found | undefined) => {
    const key = JSON.stringify([found?.cwd, found?.argv]);
    if (found) byCall.set(key, { ...found, files: [...(byCall.get(key)?.files ?? []), ...found.files] });
  };
  for (const file of project.testFiles) {
    add(await firstIn(project, root, file, (makefile, cwd) => targetFor(project, makefile, cwd, file)));
  }
  const isTraced = byCall.size > 0;
  // To remake everything would run the configure script again, or take too long.
  const isIncremental = isConfigured || isLarge(project);
  const whole = (entry: string | undefined, cwd: string, file: string) =>
    entry === undefined
      ? undefined
      : { cwd, programs: [], argv: ['make', isIncremental ? '-k' : '-B', entry], files: [file] };
  for (const file of isTraced ? [] : project.testFiles) {
    const found = await firstIn(project, root, file, ({ rules }, cwd) =>
      Promise.resolve(
        whole(
          ENTRIES.find((name) => rules.has(name)),
          cwd,
          file,
        ),
      ),
    );
    add(found ?? (isConfigured ? whole(await unseenEntry(setting), root, file) : undefined));
  }
  const calls = [...byCall.values()];
  const prefersHarness = calls.length === 0 || isTraced === repairs.includes(OTHER_TEST_COMMAND);
  const harness = prefersHarness ? await planHarness(setting, root) : undefined;
  if (harness) return { ...harness, build: [step(REMAKE, root)] };
  if (calls.length === 0) return undefined;

  const prepare = [];
  for (const { cwd, programs } of calls) {
    const { rules } = (await readMakefile(project, 'base', cwd)) ?? {};
    const existing = programs.filter((name) => rules?.has(name));
    if (existing.length > 0) prepare.push(step(shellWords('make', JOBS, ...existing), cwd));
  }
  return {
    prepare,
    // A Makefile for tests often takes the library for granted.
    build: (isIncremental && !isTraced) || repairs.includes('build-first') ? [step(REMAKE, root)] : [],
    tests: calls.map((found) => commandOf(found, ci?.env ?? {})),
    evidence: calls.map(({ cwd, argv, files }) => ({
      choice: 'tests',
      value: `${argv.join(' ')}, for ${files.join(', ')}`,
      source: `the Makefile in ${cwd}`,
    })),
  };
}

/** The target for tests of a Makefile that is not written yet. */
async function unseenEntry({ project: { base }, root, ci }: Setting): Promise<string> {
  const inCi = ci?.job.flatMap(({ words }) => (/^g?make$/.test(words[0] ?? '') ? words : [])) ?? [];
  const script = (await readText(base, fileIn(base, root, BUILD_FILES.configure) ?? '')) ?? '';
  return ENTRIES.find((name) => inCi.includes(name)) ?? (/\bcheck:|make check/.test(script) ? 'check' : 'test');
}

function commandOf({ cwd, programs, argv, files }: Found, env: TestCommand['env']): TestCommand {
  const targets = files.map((file) => posix.relative(cwd, file));
  const build = programs.length > 0 ? `make ${JOBS} ${IF_HEADER_CHANGED} ${shellWords(...programs)}` : undefined;
  return testCommand('program', argv, { cwd, env, targets, ...(build && { build }) });
}

async function readMakefile(project: Project, tree: 'base' | 'merged', folder: string): Promise<Makefile | undefined> {
  const path = fileIn(project[tree], folder, [...TEMPLATES, ...BUILD_FILES.make]);
  return path === undefined ? undefined : parseMakefile((await readText(project[tree], path)) ?? '');
}

/** Looks for the target in the Makefiles above a file, nearest first. */
async function firstIn(
  project: Project,
  root: string,
  file: string,
  find: (makefile: Makefile, cwd: string) => Promise<Found | undefined>,
) {
  for (const cwd of foldersAbove(file).filter((folder) => isUnder(folder, root))) {
    const makefile = await readMakefile(project, 'merged', cwd);
    const found = makefile && (await find(makefile, cwd));
    if (found) return found;
  }
  return undefined;
}

const plainest = (names: string[]) =>
  names.filter((name) => !VARIANT.test(name)).sort((a, b) => a.length - b.length)[0];

async function targetFor(
  { merged }: Project,
  makefile: Makefile,
  cwd: string,
  file: string,
): Promise<Found | undefined> {
  const name = posix.relative(cwd, file);
  const targets = [...makefile.rules.keys()].filter((target) => /^\w[^%]*$/.test(target));
  const running = (program: string) => {
    const call = new RegExp(String.raw`(^[@-]*|\./|\b(ba)?sh |python3? |perl )${escapePattern(program)}(\s|;|$)`);
    return targets.filter((target) =>
      makefile.rules.get(target)?.recipe.some((line) => call.test(line) && !line.includes(' -o ')),
    );
  };

  if (!SOURCE.test(name)) {
    const runners = running(name);
    // An entry target that runs only this test is preferred, as it may pass the options for a short run.
    const entries = [...ENTRIES, ...targets].filter(
      (entry) => makefile.rules.has(entry) && runners.some((target) => isOnlyFor(makefile, entry, target)),
    );
    const target =
      entries.find((entry) => ENTRIES.includes(entry)) ??
      plainest(entries.filter((entry) => /short|quick|fast/.test(entry))) ??
      plainest(entries);
    return target ? { cwd, programs: programsFor(makefile, target), argv: ['make', target], files: [file] } : undefined;
  }

  const parts = [name, name.replace(SOURCE, '.o')];
  const stem = name.replace(SOURCE, '');
  const linked = targets.filter(
    (target) =>
      !target.endsWith('.o') &&
      (target === stem || parts.some((part) => makefile.rules.get(target)?.prerequisites.includes(part))),
  );
  const program = linked.includes(stem) ? stem : plainest(linked.filter((target) => running(target).length > 0));
  const runner = program && plainest(running(program).filter((target) => target !== program));
  if (!program) return undefined;
  if (FRAMEWORK.test((await readText(merged, file)) ?? ''))
    return { cwd, programs: [program], argv: [`./${program}`], files: [file] };
  return runner ? { cwd, programs: [program], argv: ['make', runner], files: [file] } : undefined;
}

/** Whether an entry target depends on this target, and runs nothing else. */
function isOnlyFor(makefile: Makefile, entry: string, target: string): boolean {
  const reached = reachedFrom(makefile, entry);
  const others = [...reached].filter(
    (name) =>
      name !== target &&
      isAction(makefile, name) &&
      makefile.rules.get(name)?.recipe.some((line) => /(^|\s)\.\//.test(line)),
  );
  return reached.has(target) && others.length === 0;
}

function isAction({ rules }: Makefile, target: string): boolean {
  return Boolean(rules.get('.PHONY')?.prerequisites.includes(target)) || /^(all|check|tests?([-_].*)?)$/.test(target);
}

/** The prerequisites of a target that only build. */
function programsFor(makefile: Makefile, target: string, seen = new Set<string>()): string[] {
  const names =
    makefile.rules
      .get(target)
      ?.prerequisites.filter((name) => !seen.has(name) && makefile.rules.has(name) && seen.add(name)) ?? [];
  const runsSomething = (name: string) =>
    [...reachedFrom(makefile, name)].some((each) =>
      makefile.rules.get(each)?.recipe.some((line) => /(^[@-]*|\s)\.\/\w/.test(line) && !line.includes(' -o ')),
    );
  return unique(names.flatMap((name) => (runsSomething(name) ? programsFor(makefile, name, seen) : [name])));
}
