// Commands are loaded when they are called, so that help and mistakes are answered at once.
import { Command } from 'commander';
import { GROUPINGS, REPORT_FORMATS } from '../core/domain/collections/funnel.ts';
import { LANGUAGE_ALIASES, SUPPORTED_LANGUAGES } from '../core/domain/files/supported-languages.ts';
import { KINDS } from '../core/domain/kinds.ts';
import { SOURCE_NAMES } from '../core/domain/origins.ts';
import { MAX_BUGS } from '../core/domain/repositories/repository.ts';
import { STATES } from '../core/domain/vocabulary.ts';
import { ARCHITECTURE_ALIASES, ARCHITECTURES } from '../core/image/architectures.ts';
import { oneLine } from '../core/util/text.ts';
import { packageVersion } from '../infra/package-files.ts';
import { addDatasetCommands } from './dataset-commands.ts';
import { addHousekeepingCommands } from './housekeeping-commands.ts';
import { collectionName, dateAt, listenAddress, listOf, oneOf, pullNumber, wholeNumber } from './input/values.ts';
import {
  CONFIG_FLAG,
  DETACH_FLAG,
  FORCE_FLAG,
  JSON_FLAG,
  lazily,
  onCollection,
  REPEATS_FLAG,
  STRENGTH_FLAG,
  THROUGH_FLAG,
  withSelectors,
  withTaskFilters,
} from './options.ts';
import { say } from './output/terminal.ts';
import { addReviewCommands } from './review-commands.ts';

export function createProgram(): Command {
  const program = new Command('taskmill')
    .description('Turns merged pull requests into verified tasks for evaluating and training coding agents.')
    .version(packageVersion())
    .exitOverride()
    .configureOutput({
      outputError: (text) => say(`taskmill: ${oneLine(text.replace(/^error: /, ''), 2000)}`),
    });
  addWorkCommands(program);
  addReadingCommands(program);
  addDatasetCommands(program);
  addReviewCommands(program);
  addHousekeepingCommands(program);
  addServiceCommands(program);
  return program;
}

function addWorkCommands(program: Command): void {
  program
    .command('demo')
    .description('run the whole pipeline on a generated example repository; needs no token')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/demo.ts')));

  onCollection(program, 'collect', 'start a collection, or add what is new to one')
    .option(
      '--kind <kind>',
      'pull-request, synthetic for generated bugs, or evolution for pairs of commits (default: pull-request)',
      oneOf(KINDS),
    )
    .option(
      '--sources <sources>',
      'issues, pulls for pull requests with no issue, and commits for those in none (default: issues)',
      listOf(oneOf(SOURCE_NAMES)),
    )
    .option(
      '--language <languages>',
      `search GitHub for: ${SUPPORTED_LANGUAGES.join(', ')}`,
      listOf(oneOf(SUPPORTED_LANGUAGES, LANGUAGE_ALIASES)),
    )
    .option('--max-repos <n>', 'take at most this many repositories from the search', wholeNumber(1))
    .option(
      '--min-stars <n>',
      'the fewest stars that a found repository may have (default: by language)',
      wholeNumber(0),
    )
    .option('--repo <repos...>', 'owner/name, a GitHub URL, a git folder, or owner/name=FOLDER')
    .option('--repos-file <file>', 'a repository on each line, or a CSV with a Name column')
    .option('--pr <numbers>', 'only these pull requests, merged and linked or not', listOf(pullNumber))
    .option('--merged-since <date>', 'only what was merged on or after this date', dateAt('start'))
    .option('--merged-until <date>', 'only what was merged on or before this date', dateAt('end'))
    .option('--single-issue', 'only pull requests that close exactly one issue')
    .option('--seed <n>', 'decides which synthetic bugs are made (default: 0)', wholeNumber(0))
    .option(
      '--max-bugs <n>',
      'try at most this many synthetic bugs in a repository (default: 500)',
      wholeNumber(1, MAX_BUGS),
    )
    .option('--target-tasks <n>', 'stop at this many accepted tasks, newest first', wholeNumber(1))
    .option('--max-tasks-per-repo <n>', 'accept at most this many from one repository', wholeNumber(1))
    .option('--exclude <sources...>', 'keep out what is in a dataset, a list of repositories or another collection')
    .option('--forget-exclusions', 'let in again what earlier calls of --exclude kept out')
    .option(
      '--architecture <name>',
      `of the hosts that may build it: ${ARCHITECTURES.join(', ')}`,
      oneOf(ARCHITECTURES, ARCHITECTURE_ALIASES),
    )
    .option('--dry-run', 'count the candidates and estimate their cost, and store nothing')
    .option(...REPEATS_FLAG)
    .option(...STRENGTH_FLAG)
    .option(...THROUGH_FLAG)
    .option(...CONFIG_FLAG)
    .option(...DETACH_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/collect.ts')));

  onCollection(program, 'resume', 'finish what is pending, and try again what errored')
    .option(...THROUGH_FLAG)
    .option(...CONFIG_FLAG)
    .option(...DETACH_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/resume.ts')));

  withSelectors(onCollection(program, 'retry', 'reopen rejections or accepted tasks, and run them afresh'))
    .option(...CONFIG_FLAG)
    .option('--dry-run', 'list what would be reopened, and change nothing')
    .option(...DETACH_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/retry.ts')));

  onCollection(program, 'cancel', 'stop a collection and its evaluations, wherever they run')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/cancel.ts')));

  onCollection(program, 'benchmark', 'collect a list of pull requests, and print how many became tasks')
    .requiredOption('--pulls <file>', 'owner/name#N on each line, or JSON lines with repo and number')
    .requiredOption('--copies <folder>', 'holds a git copy of each repository, as owner/name or owner__name')
    .option(...CONFIG_FLAG)
    .option(...DETACH_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/benchmark.ts')));

  const measuring = onCollection(
    program,
    'strength',
    "measure how many wrong versions of each fix its task's tests catch",
  )
    .option(
      '--budget <seconds>',
      'start no further mutant of a task after this long (default: 600)',
      wholeNumber(1, 86_400),
    )
    .option('--max-mutants <n>', 'try at most this many for a task (default: 40)', wholeNumber(1, 1000))
    .option('--afresh', 'forget what was measured of these tasks')
    .option('--report', 'print what has been measured, and measure nothing');
  withTaskFilters(measuring, 'all')
    .option(...DETACH_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/strength.ts')));
}

function addReadingCommands(program: Command): void {
  program
    .command('status')
    .description('show collections, workers, waits, tasks per hour and time left')
    .argument('[name]', 'one collection', collectionName)
    .option('--watch', 'keep it up to date until Ctrl-C')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/status.ts')));

  onCollection(program, 'funnel', 'count what entered each stage, and how it left')
    .option('--by <group>', 'one funnel for each repo, language or origin', oneOf(GROUPINGS))
    .option(
      '--format <format>',
      `write a report: ${REPORT_FORMATS.join(', ')}`,
      oneOf(REPORT_FORMATS, { md: 'markdown' }),
    )
    .option('--out <file>', 'where to write it; its ending gives the format')
    .option(...FORCE_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/funnel.ts')));

  withSelectors(onCollection(program, 'list', 'list candidates or, with --stage screen, repositories'))
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/list.ts')));

  onCollection(program, 'show', "tell a candidate's or a repository's whole story")
    .argument('<id>', 'owner__name-N, or owner/name')
    .option('--log <which>', `print one log: build, ${STATES.join(', ')}`, oneOf(['build', ...STATES]))
    .option('--dockerfile', 'print the Dockerfile')
    .option(
      '--recipe <n>',
      'of the recipes that were tried, the one whose Dockerfile or build log to print',
      wholeNumber(1),
    )
    .option('--follow', 'first print its builds and runs as they go, until it has an outcome')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/show.ts')));
}

function addServiceCommands(program: Command): void {
  program
    .command('worker')
    .description('work on detached collections until Ctrl-C')
    .option(
      '--slots <n>',
      "builds and test runs at once (default: by the engine's cores and memory)",
      wholeNumber(1, 1000),
    )
    .option('--metrics <address>', 'serve Prometheus metrics at this port of loopback, or at IP:PORT', listenAddress)
    .action(lazily(() => import('./commands/worker.ts')));

  program
    .command('doctor')
    .description('check, and start if need be, all that Taskmill depends on')
    .option('--config <file>', "try this file's models, in place of those of the collections")
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/doctor.ts')));

  program
    .command('prune')
    .description('remove idle clones, and the images that no task needs; each is made again when it is wanted')
    .option('--all', 'remove the images of tasks too')
    .option('--shared', 'remove the task images of other state folders on this engine too')
    .option('--dry-run', 'list what would be removed, and change nothing')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/prune.ts')));

  program
    .command('down')
    .description('stop the services that Taskmill started; their data stays')
    .action(lazily(() => import('./commands/down.ts')));
}
