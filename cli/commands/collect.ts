import { CollectionSettings, settingsFor } from '../../core/domain/collections/collection.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { minStarsFor } from '../../core/domain/files/supported-languages.ts';
import { checkWindow } from '../../core/domain/tasks/task-filter.ts';
import type { Kind } from '../../core/domain/kinds.ts';
import type { Stage } from '../../core/domain/stages.ts';
import { plural } from '../../core/util/text.ts';
import { findCollection, openCollection, usesGitHub } from '../../prisma/store/collections.ts';
import { addExclusions, forgetExclusions } from '../../prisma/store/exclusions.ts';
import { changedConfig, readConfigFile, type ConfigChanges } from '../input/config-file.ts';
import { readExclusions } from '../input/exclusions.ts';
import { readRepositories } from '../input/repositories.ts';
import { say } from '../output/terminal.ts';
import { runCollection, type RunOptions } from '../run-collection.ts';
import { withSession } from '../session.ts';

interface Options extends RunOptions {
  kind?: Kind;
  language?: string[];
  maxRepos?: number;
  minStars?: number;
  repo?: string[];
  reposFile?: string;
  pr?: number[];
  mergedSince?: string;
  mergedUntil?: string;
  singleIssue?: boolean;
  targetTasks?: number;
  maxTasksPerRepo?: number;
  exclude?: string[];
  forgetExclusions?: boolean;
  repeats?: number;
  through?: Stage;
  architecture?: string;
  config?: string;
}

export async function run(name: string, options: Options): Promise<void> {
  const fromFile = await readConfigFile(options.config);
  const repositories = await readRepositories(options.repo ?? [], options.reposFile);
  const pulls = options.pr;
  if (pulls && repositories.length !== 1) {
    throw new UsageError('--pr needs exactly one --repo. For several repositories, call collect once for each.');
  }
  checkWindow('merged', options.mergedSince, options.mergedUntil);

  await withSession(async (session) => {
    const known = await findCollection(session.db, name);
    if (!known && !options.language && repositories.length === 0) {
      throw new UsageError(`Say what ${name} is to collect, with --language, --repo or --repos-file.`);
    }
    const before = settingsFor(known, options.kind ?? known?.settings.kind ?? 'pull-request');
    const settings = changedSettings(before, options, fromFile);
    checkWindow('merged', settings.mergedSince, settings.mergedUntil);
    if (settings.kind === 'evolution' && (pulls ?? options.singleIssue)) {
      throw new UsageError(
        '--pr and --single-issue choose pull requests. For pairs, use --merged-since and --merged-until.',
      );
    }
    const exclusions = await readExclusions(session.db, name, options.exclude ?? []);
    const addsGitHub = options.language !== undefined || repositories.some(({ folder }) => !folder);
    await runCollection(session, {
      ...options,
      known,
      settings,
      needsGitHub: addsGitHub || (known !== undefined && (await usesGitHub(session.db, known))),
      async open() {
        const { db } = session;
        const collection = await openCollection(db, {
          name,
          settings,
          repositories: repositories.map((spec) => ({ ...spec, pulls })),
        });
        for (const language of options.language ?? []) {
          const stars = plural(minStarsFor(language, settings.config.screen), 'star');
          say(`Searching for ${language} repositories with ${stars} or more.`);
        }
        if (options.forgetExclusions) await forgetExclusions(db, collection.id);
        const takenBack = exclusions.length > 0 ? await addExclusions(db, collection.id, exclusions) : 0;
        if (takenBack > 0) say(`Excluded ${plural(takenBack, 'candidate')} that had already been harvested.`);
        return collection;
      },
    });
  });
}

/** Flags win over the config file, and both over what the collection remembers. */
function changedSettings(before: CollectionSettings, options: Options, fromFile: ConfigChanges): CollectionSettings {
  const { minStars, singleIssue, repeats, language = [] } = options;
  const fromFlags = { screen: { minStars }, harvest: { singleIssue }, tests: { repeats } };
  return CollectionSettings.parse({
    ...before,
    ...options,
    languages: [...new Set([...before.languages, ...language])],
    config: changedConfig(before.config, fromFile, fromFlags),
  });
}
