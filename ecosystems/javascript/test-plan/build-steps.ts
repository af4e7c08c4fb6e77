import { quote } from 'shell-quote';
import type { Step } from '../../../core/image/recipe.ts';
import type { Command } from './scripts.ts';

const CHECKERS = `eslint tslint jshint jslint jscs standard semistandard ts-standard xo prettier biome oxlint rome dprint
  stylelint markdownlint remark alex cspell flow tsd dtslint attw publint knip depcheck madge dependency-check size-limit
  bundlesize bundlewatch gzip-size es-check check-dts nsp snyk eclint editorconfig-checker evalmd lockfile-lint`;
const NOT_FOR_TESTS = `codecov coveralls nyc c8 istanbul karma playwright cypress testem zuul airtap wdio typedoc jsdoc
  husky nodemon serve http-server echo date true exit install audit`;
const UNNEEDED_PROGRAMS = new Set(`${CHECKERS} ${NOT_FOR_TESTS}`.split(/\s+/));
const UNNEEDED_SCRIPT =
  /(^|[:_-])(\w*lint\w*|format|prettier|style|type-?check|no-?[eE]mit|check|size|docs?|audit|bench)($|[:_-])/;
const UNNEEDED_FLAG = /^(--noEmit|--watch|-w)$/;

const BUILD_PROGRAM =
  /^(tsc|babel|rollup|webpack|esbuild|tsup|tshy|swc|unbuild|microbundle|bunchee|coffee|buble|pegjs|peggy|node-gyp|rimraf|rm|del|mkdir|mkdirp|cp|cpy|copyfiles|shx)$/;
const BUILD_WORD = /build|compile|bundle|transpile|generate|codegen/;

export type Need = 'needed' | 'perhaps' | 'unneeded';

/** Whether the tests need a command that comes before them. */
export function needFor({ words, via }: Command): Need {
  const [program = '', ...args] = words;
  const installs = /^(npm|yarn|pnpm)$/.test(program) && /^(i|ci|install|audit|ls|link)$/.test(args[0] ?? '');
  if (installs || UNNEEDED_PROGRAMS.has(program) || args.some((word) => UNNEEDED_FLAG.test(word))) return 'unneeded';
  if (via.some(({ name }) => UNNEEDED_SCRIPT.test(name))) return 'unneeded';
  const names = [...via.map(({ name }) => name), ...words.slice(0, 3)];
  return BUILD_PROGRAM.test(program) || names.some((name) => BUILD_WORD.test(name)) ? 'needed' : 'perhaps';
}

function stepOf({ text, cwd, inheritedEnv }: Command): Step {
  const exports = Object.entries(inheritedEnv).map(([name, value]) => `export ${name}=${quote([value])}; `);
  return { run: exports.join('') + text, cwd };
}

function scriptStep(folder: string, name: string): Step {
  return { run: `npm run ${/^[\w:.-]+$/.test(name) ? name : quote([name])}`, cwd: folder };
}

/**
 * Steps for the commands of a script that `isWanted` picks. A script that it calls and that is wanted whole stays one
 * `npm run`, which keeps npm's variables and follows a patch that changes the script.
 */
export function stepsFor(commands: Command[], isWanted: (command: Command) => boolean): Step[] {
  const steps = commands.filter(isWanted).map((command) => {
    const isWhole = (script: Command['via'][number]) =>
      commands.every((other) => !other.via.includes(script) || isWanted(other));
    const script = Object.keys(command.inheritedEnv).length === 0 ? command.via.find(isWhole) : undefined;
    return script ?? command;
  });
  return [...new Set(steps)].map((step) => ('name' in step ? scriptStep(step.folder, step.name) : stepOf(step)));
}
