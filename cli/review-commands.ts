import type { Command } from 'commander';
import { ipAddress, webUrl, wholeNumber } from './input/values.ts';
import { CONFIG_FLAG, DETACH_FLAG, JSON_FLAG, lazily, onCollection, withTaskFilters } from './options.ts';

const DEFAULT_PORT = 7450;

export function addReviewCommands(program: Command): void {
  program
    .command('ui')
    .description('serve the dashboard until Ctrl-C')
    .option('--port <n>', '0 takes any that is free', wholeNumber(0, 65_535), DEFAULT_PORT)
    .option('--host <address>', 'the IP address to listen on; any but loopback demands a login', ipAddress, '127.0.0.1')
    .option('--url <url>', 'where users reach it, as through a proxy; demands a login', webUrl)
    .option('--login', 'demand a login on loopback too')
    .option('--temporal-ui <url>', "where users reach Temporal's UI", webUrl)
    .action(lazily(() => import('./commands/ui.ts')));

  const reviewing = onCollection(program, 'review', 'show how the review stands, or send tasks to it')
    .option('--send', 'send the accepted tasks that pass the filters')
    .option('--check-percent <n>', 'the share of them for a quality check (default: 10)', wholeNumber(0, 100))
    .option('--calibrate', 'have the judges read the tasks that people have reviewed, and compare the two')
    .option(...CONFIG_FLAG)
    .option(...DETACH_FLAG);
  withTaskFilters(reviewing, 'all')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/review.ts')));

  program
    .command('reviewers')
    .description('list the reviewers, or give or end a login')
    .option('--add <name>', 'print a new password for them')
    .option('--remove <name>', 'end their login; their labels stay')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/reviewers.ts')));
}
