import type { Recipe } from '../../../core/image/recipe.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { fileIn, nearestWith } from '../../../core/util/tree.ts';
import { unique } from '../../../core/util/text.ts';
import type { Project } from '../../ecosystem.ts';
import { conventionalCommands, wrapProgram, type OwnCommand, type Watcher } from '../../shared/watch/watcher.ts';
import { readManifest } from '../manifest.ts';
import { HOOK, read } from './read.ts';

/** Before version 1, Grunt left its command to a package that was installed globally. */
const GRUNT = "#!/usr/bin/env node\nrequire(require('path').resolve('node_modules/grunt')).cli();";

export const watcher: Watcher = {
  commandsOf,
  setUp: [
    wrapProgram('node', '--require', HOOK),
    `${shellWords('echo', GRUNT)} > /usr/local/bin/grunt && chmod +x /usr/local/bin/grunt`,
  ].join(' && '),
  skipped: '_?mocha|jest|vitest|ava|karma|jasmine|lab|eslint|tslint|jshint|jscs|standard|xo|prettier|flow|bower',
  read,
};

async function commandsOf({ merged, testFiles }: Project, recipe: Recipe | undefined): Promise<OwnCommand[]> {
  const isFromScript = recipe?.evidence.some(
    ({ choice, source }) => choice === 'test command' && source.includes(' scripts.'),
  );
  if (isFromScript && recipe?.tests.some(({ runner }) => runner !== 'exit-status')) return [];

  const commands: OwnCommand[] = [];
  const owners = testFiles.flatMap((file) => nearestWith(merged, ['package.json'], file) ?? []);
  for (const cwd of unique([...owners.slice(0, 1), '.'])) {
    const script = (await readManifest(merged, cwd))?.scripts?.test;
    const has = (...names: string[]) => fileIn(merged, cwd, names) !== undefined;
    if (script && !script.includes('no test specified')) commands.push({ argv: ['npm', 'test'], cwd });
    commands.push(...(await conventionalCommands(merged, cwd)));
    if (has('Gruntfile.js', 'gruntfile.js', 'Gruntfile.coffee'))
      commands.push({ argv: ['grunt', 'test'], options: ['--force'], cwd });
    if (has('gulpfile.js', 'Gulpfile.js', 'gulpfile.babel.js')) commands.push({ argv: ['gulp', 'test'], cwd });
  }
  return commands;
}
