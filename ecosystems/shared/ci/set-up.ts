// What CI does before it runs the tests, in any ecosystem, as far as an image can do the same.
import { posix } from 'node:path';
import { z } from 'zod';
import type { Evidence, Step } from '../../../core/image/recipe.ts';
import { sha256 } from '../../../core/util/hash.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { escapePattern, unique } from '../../../core/util/text.ts';
import { readData, readText, type Tree } from '../../../core/util/tree.ts';
import { isCi } from './definitions.ts';
import { commandsOf, readJobs, type CiCommand } from './jobs.ts';
import { aptPackages, findTestCall, projectVariables } from './test-call.ts';

export interface SetUp {
  packages: string[];
  scripts: { name: string; step: Step; evidence: Evidence }[];
}

const RUNNER = /^(py\.?test|unittest|tox|nox|nosetests|jest|vitest|mocha|ava|ctest|busted|(run[-_]?)?tests?\.\w+)$/;
const BUILD_TOOL =
  /^(npm|yarn|pnpm|make|go|cargo|mvnw?|gradlew?|sbt|mix|rebar3|lein|cabal|stack|dune|dart|dotnet|swift|meson|python[\d.]*|hatch|just)$/;

/** Toolchains, emulators and tools for docs, which the recipe has or the tests do not need. */
const NOT_FOR_TESTS =
  /^(clang|llvm|gcc|g\+\+|lib(std)?c\+\+|libc6|lib32|python|pypy|openjdk|nodejs|npm|golang|rustc|cargo|qemu|wine|docker|texlive|doxygen|valgrind|lcov)|mingw|cross/;

const INTERPRETER = /^((ba)?sh|python[\d.]*|node|perl|ruby|lua|Rscript)$/;
const GENERATOR = /^(msgfmt |pybabel compile|django-admin(\.py)? compilemessages|protoc |go generate)/;
const OTHER_PURPOSE =
  /(\b|_)(lint|fmt|format|style|check|typecheck|cover(age)?|docs?|clean|deploy|publish|release|upload|install|develop|configure|gradlew|mvnw)(\b|_)/i;
/** A state has no network, and an image must not get packages that are later than its commit. */
export const FETCHES =
  /\b(curl|wget|git (clone|fetch|pull|submodule)|docker|(pip3?|npm|yarn|pnpm|poetry|uv|conda|gem|cargo|go|apt|apt-get)\b.* (install|ci|sync|get|add))\b/;

export function isTest({ words }: CiCommand): boolean {
  const [program = '', ...args] = words;
  const asksForTests =
    BUILD_TOOL.test(program) && args.some((word) => /^(test([:-]\w+)?|tests|check|verify|runtest|eunit)$/.test(word));
  return !words.includes('install') && (asksForTests || words.some((word) => RUNNER.test(posix.basename(word))));
}

export async function readSetUp(tree: Tree): Promise<SetUp> {
  const call = await findTestCall(tree, isTest);
  const commands = call?.job.slice(0, call.job.findLastIndex(isTest)).filter((command) => !isTest(command)) ?? [];
  const containers = (await readJobs(tree)).filter((job) => !isCi(job)).flatMap((job) => job.commands);
  const inCi = aptPackages(commands);
  const packages = inCi.length > 0 ? inCi : aptPackages(containers);
  const scripts: SetUp['scripts'] = [];
  // What a script calls runs as part of it.
  for (const command of commands.filter(({ callers }) => !callers)) {
    const words = withoutLauncher([command.program, ...command.words.slice(1)]);
    const text = await scriptOf(tree, words, command.cwd);
    if (text === undefined) continue;
    packages.push(...aptPackages(commandsOf({ run: text })));
    if (FETCHES.test(text) || words.some((word) => !word.startsWith('-') && OTHER_PURPOSE.test(word))) continue;
    const variables = Object.entries(projectVariables(command.env)).map(([key, value]) => `${key}=${value}`);
    const line = shellWords(...(variables.length > 0 ? ['env', ...variables] : []), ...words);
    const name = shellWords(...words) + (command.cwd === '.' ? '' : ` in ${command.cwd}`);
    const evidence = { choice: 'before the tests', value: name, source: call?.source ?? '' };
    scripts.push({ name, step: { run: afresh(line, name), cwd: command.cwd }, evidence });
  }
  return { packages: unique(packages).filter((name) => !NOT_FOR_TESTS.test(name)), scripts };
}

/** The image has no such tool, but has the project's environment on PATH. */
export function withoutLauncher(words: string[]): string[] {
  return /^(uv|poetry|pdm|pipenv) run [^-]/.test(words.join(' ')) ? words.slice(2) : words;
}

/** What a command would run, if it is the project's own script or a known generator. */
export async function scriptOf(tree: Tree, words: string[], cwd: string): Promise<string | undefined> {
  const [program = '', ...args] = words;
  const [first = '', second = ''] = args.filter((word) => !word.startsWith('-'));
  const read = (path: string) => readText(tree, posix.join(cwd, path));
  if (GENERATOR.test(words.join(' '))) return '';
  if (INTERPRETER.test(posix.basename(program))) return first ? read(first) : undefined;
  if (program.includes('/')) return read(program);
  if (program === 'make' && first) {
    return new RegExp(`^${escapePattern(first)} *:.*(\\r?\\n\\t.*)*`, 'm').exec((await read('Makefile')) ?? '')?.[0];
  }
  if (!/^(npm|yarn|pnpm)$/.test(program)) return undefined;
  const Manifest = z.object({ scripts: z.record(z.string(), z.string()) });
  const manifest = await readData(tree, posix.join(cwd, 'package.json'), JSON.parse, Manifest);
  return new Map(Object.entries(manifest?.scripts ?? {})).get(first === 'run' ? second : first);
}

/**
 * Notes the files that a command makes, and removes them before it runs again. Otherwise those from the base commit would
 * stand in for what a script does not make anew, or what a patch keeps it from making.
 */
function afresh(command: string, name: string): string {
  return [
    `made="$(git rev-parse --absolute-git-dir)/made-${sha256(name).slice(0, 8)}"`,
    'untracked() { git ls-files -z --others :/ | sort -z; }',
    'touch "$made"',
    'xargs -0r rm -f -- < "$made"',
    'xargs -0r dirname -z -- < "$made" | sort -zu | xargs -0r rmdir -p -- 2>/dev/null',
    'untracked > "$made.before"',
    command,
    'status=$?',
    'untracked | comm -z -13 "$made.before" - > "$made"',
    'rm "$made.before"',
    'test $status = 0',
  ].join('; ');
}
