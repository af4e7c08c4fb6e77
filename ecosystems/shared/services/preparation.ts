// What a CI job does to its database before the tests: the users and databases that it makes, and its other steps.
import { posix } from 'node:path';
import { Login, PlainName, type Step } from '../../../core/image/recipe.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { captures } from '../../../core/util/text.ts';
import type { Tree } from '../../../core/util/tree.ts';
import type { CiCommand } from '../ci/jobs.ts';
import { FETCHES, scriptOf, withoutLauncher } from '../ci/set-up.ts';
import { optionValues } from '../ci/test-call.ts';
import { KINDS, type Kind } from './kinds.ts';

const QUOTE = String.raw`[\\"'\x60]*`;
const NEW_DATABASE = new RegExp(String.raw`create database (?:if not exists )?${QUOTE}([\w.-]+)`, 'gi');
const NEW_USER = new RegExp(
  String.raw`(?:(?:create|alter) (?:user|role) (?:if not exists )?|grant [^;]* to )${QUOTE}([\w.-]+)(?:[^;]*?(?:password|identified [^;]*?by) ['"]([^'"]*))?`,
  'gi',
);
/** More than makes users and databases. */
const FILLS = /create (extension|table|schema|function|type)|\bsource |set global|alter (system|database)|\.sql\b| < /i;
const MIGRATES =
  /(?<!make)migrat|\bdb[: _-](create|init|setup|push|prepare|reset|up(grade)?|test|schema|seed)|(init|set_?up|create|prepare|reset)[-_:]?(test[-_:]?)?(db|database|schema|tables)|\bseed\b|alembic upgrade|schema:(load|sync)/i;
const MIGRATION_TOOL =
  /^(npx|alembic|flask|django-admin|prisma|knex|sequelize|typeorm|db-migrate|rake|rails|bundle|mix)$/;
const NOT_A_STEP = /--check|--dry-run|\b(lint|down|rollback|undo|generate|install)\b/;
const FOR_CI = /travis|\bci\b|circle|github|sample|example|dist|template|test/i;

export interface Preparation {
  users: Login[];
  databases: string[];
  setup: Step[];
}

/** The command as the image can run it. Every user may do anything there, so it needs no `sudo`. */
function stepOf({ program, words, text = '', cwd }: CiCommand): Step {
  const line = shellWords(...withoutLauncher([program, ...words.slice(1)]));
  const rest = / [<|] .*/.exec(text)?.[0] ?? '';
  return { run: line + rest.replace(/sudo (-[iE] )*(-u \S+ )?/, ''), cwd };
}

/** The operand of `createdb` or `createuser`. */
function operandOf(words: readonly string[]): string[] {
  const isValue = (i: number) =>
    /^(-[hpUOETlc]|--(host|port|username|owner|encoding|template))$/.test(words[i - 1] ?? '');
  return words.filter((word, i) => i > 0 && !word.startsWith('-') && !isValue(i)).slice(0, 1);
}

async function isProjectStep(tree: Tree, kind: Kind, command: CiCommand): Promise<boolean> {
  const words = withoutLauncher([command.program, ...command.words.slice(1)]);
  const line = words.join(' ');
  if (KINDS.some((other) => other !== kind && other.isSql && other.word.test(line))) return false;
  // The settings for CI's database are often a file that is copied into place.
  const [program = '', from = '', to] = words;
  if (program === 'cp' && to) return FOR_CI.test(from) && tree.paths.includes(posix.join(command.cwd, from));
  if (!kind.isSql || !MIGRATES.test(line) || NOT_A_STEP.test(line)) return false;
  const script = await scriptOf(tree, words, command.cwd);
  return script === undefined ? MIGRATION_TOOL.test(posix.basename(program)) : !FETCHES.test(script);
}

/** `commands` are those before the tests. A script that they call is judged by its own commands, which follow it. */
export async function preparationOf(tree: Tree, kind: Kind, commands: readonly CiCommand[]): Promise<Preparation> {
  const users: Login[] = [];
  const databases: string[] = [];
  const setup: Step[] = [];
  for (const [i, command] of commands.entries()) {
    if ((commands[i + 1]?.callers?.length ?? 0) > (command.callers?.length ?? 0)) continue;
    const { words, text = '' } = command;
    const [program = ''] = words;
    const line = words.join(' ');
    const usesClient = kind.isSql && [...words, ...text.split(' ')].some((word) => kind.client?.test(word));
    if (!usesClient || /^(apt(-get)?|service|systemctl|brew)$/.test(program)) {
      if (await isProjectStep(tree, kind, command)) setup.push(stepOf(command));
    } else if (FILLS.test(`${line} ${text}`) && program !== 'docker') setup.push(stepOf(command));
    else {
      databases.push(...(program === 'createdb' ? operandOf(words) : captures(line, NEW_DATABASE)));
      if (program === 'mysqladmin') databases.push(...optionValues(words, 'create'));
      if (program === 'createuser') users.push(...operandOf(words).map((name) => ({ name, password: '' })));
      users.push(...[...line.matchAll(NEW_USER)].map(([, name = '', password = '']) => ({ name, password })));
    }
  }
  return {
    users: users.filter((user) => Login.safeParse(user).success),
    databases: databases.filter((name) => PlainName.safeParse(name).success),
    setup,
  };
}
