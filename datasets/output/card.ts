import { stringify } from 'yaml';
import type { FunnelStage } from '../../core/domain/collections/funnel.ts';
import { stagesTable } from '../../core/domain/collections/funnel-reports.ts';
import { KIND_FACTS, type Kind } from '../../core/domain/kinds.ts';
import { ORIGINS } from '../../core/domain/origins.ts';
import { WARNINGS } from '../../core/domain/tasks/facts.ts';
import { GRADER_VERSION } from '../../core/grading/contract.ts';
import { markdownTable, markdownText } from '../../core/util/markdown.ts';
import { plural } from '../../core/util/text.ts';

export const CARD = 'README.md';

type Counts = Map<string, number>;

/** The counts that the card shows. Their memory grows with the number of repositories, not of tasks. */
export class CardTally {
  tasks = 0;
  modelLabelled = 0;
  readonly languages: Counts = new Map();
  readonly licenses: Counts = new Map();
  readonly origins: Counts = new Map();
  readonly repositories: Counts = new Map();
  readonly warnings: Counts = new Map();
  readonly licenseOf = new Map<string, string>();

  add(
    task: { repo: string; language: string; origin: string; license: string | null },
    warnings: readonly string[],
  ): void {
    const count = (counts: Counts, key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);
    const license = task.license ?? 'unknown';
    this.tasks++;
    count(this.languages, task.language);
    count(this.origins, task.origin);
    count(this.licenses, license);
    count(this.repositories, task.repo);
    for (const warning of warnings) count(this.warnings, warning);
    this.licenseOf.set(task.repo, license);
  }
}

/** What an exporter tells the card. */
export interface CardOptions {
  /** The name of the file of rows beside the card, where there is one. */
  dataFile?: string;
  /** That file's SHA-256. */
  dataHash?: string;
  /** Its columns. */
  features?: object[];
  /** Replaces the sentence that says where the images are. */
  note?: string;
}

export interface Card extends CardOptions {
  collection: string;
  kind: Kind;
  format: string;
  version: string;
  /** The options that chose the tasks. */
  selection: string[];
  isPushed: boolean;
  hasOciImages?: boolean;
  tally: CardTally;
  funnels: { collection: string; stages: FunnelStage[] }[];
}

/** The licence ids that the Hugging Face Hub lists. It refuses a card with any other. */
const HUB_LICENSES = new Set([
  ...['mit', 'apache-2.0', 'bsd-2-clause', 'bsd-3-clause', 'isc', 'mpl-2.0', 'epl-1.0', 'epl-2.0', 'bsl-1.0', 'zlib'],
  ...['gpl-2.0', 'gpl-3.0', 'agpl-3.0', 'lgpl-2.1', 'lgpl-3.0', 'unlicense', 'cc0-1.0', 'wtfpl', 'artistic-2.0'],
]);
const SIZES = ['n<1K', '1K<n<10K', '10K<n<100K', '100K<n<1M', '1M<n<10M'];

/** This line tells a card that Taskmill wrote from a README that the user wrote. */
export function cardMark(dataFile: string | undefined): string {
  return `<!-- Written by Taskmill for ${dataFile === undefined ? 'the folders beside it' : markdownText(dataFile)} -->`;
}

/** A Hugging Face dataset card. It has no date, so that an export gives the same bytes each time. */
export function datasetCard(card: Card): string {
  const { collection, format, version, dataFile, selection, tally } = card;
  const licenses = largestFirst(tally.licenses);
  const hubName = (id: string) => (HUB_LICENSES.has(id) || id === 'unknown' ? id : 'other');
  // Hugging Face's cache knows a folder by its name and its card, and would give an earlier export's rows.
  const description = card.dataHash && `Rows with the SHA-256 ${card.dataHash}`;
  const metadata = {
    pretty_name: collection,
    license: [...new Set(licenses.map(([id]) => hubName(id.toLowerCase())))],
    task_categories: ['text-generation'],
    tags: ['code', 'taskmill', format],
    size_categories: [SIZES[Math.max(0, String(tally.tasks).length - 3)]],
    dataset_info: card.features && { features: card.features },
    configs: dataFile && [{ config_name: 'default', description, data_files: [{ split: 'test', path: dataFile }] }],
  };
  const repositories = largestFirst(tally.repositories);
  const meanings: Record<string, string> = WARNINGS;
  const origins: Record<string, string> = ORIGINS;
  return `---
${stringify(metadata)}---

${cardMark(dataFile)}

# ${collection}

${plural(tally.tasks, 'task')} from ${plural(repositories.length, 'repository', 'repositories')}, in the \`${format}\` format, \
made from ${madeFrom(card)} by Taskmill ${version} (grader ${GRADER_VERSION}). With its reference patch, each task's listed \
tests passed in every run; without it, its fail-to-pass tests did not.

${selection.length > 0 ? `Chosen with: ${markdownText(selection.join(' '))}.` : 'No filter was applied.'} \
${card.note ?? whereImagesAre(card)}

${markdownTable(['Language', 'Tasks'], largestFirst(tally.languages))}

${markdownTable(
  ['Origin', 'Tasks', 'Made from'],
  largestFirst(tally.origins).map(([name, count]) => [name, count, origins[name] ?? '']),
)}

## Funnel

${card.funnels.map((each) => funnelSection(each, card.funnels.length === 1)).join('\n')}
## Warnings

These are found by rules, not by a reader. \`estimated_difficulty\` is an estimate from the size of the reference patch.
\`difficulty\` and \`review\` are the reviewers' own, and are null for a task whose review has no outcome.

${markdownTable(
  ['Warning', 'Tasks', 'Meaning'],
  largestFirst(tally.warnings).map(([name, count]) => [name, count, meanings[name] ?? '']),
)}
${tally.modelLabelled > 0 ? modelsSection(tally.modelLabelled) : ''}
## Licences

Each task keeps the licence of its repository, as found on its default branch. An issue's text belongs to its author.

${markdownTable(['Licence', 'Tasks'], licenses)}

${markdownTable(
  ['Repository', 'Licence', 'Tasks'],
  repositories.map(([repo, count]) => [repo, tally.licenseOf.get(repo) ?? '', count]),
)}
`;
}

function madeFrom({ kind, tally }: Card): string {
  const { origins } = tally;
  return origins.size > 1 || origins.has('commit') ? 'the origins below' : KIND_FACTS[kind].madeFrom;
}

function whereImagesAre({ isPushed, hasOciImages }: Card): string {
  if (isPushed) return 'Images are pinned by digest.';
  if (hasOciImages)
    return 'Images are in the OCI layout that was written with this export, under the names given here.';
  return 'Images are named as on the engine that built them, and are in no registry.';
}

function funnelSection({ collection, stages }: Card['funnels'][number], isOnly: boolean): string {
  return `The whole collection${isOnly ? '' : ` ${markdownText(collection)}`}, before any filter.\n\n${stagesTable(stages)}\n`;
}

function modelsSection(tasks: number): string {
  return `
## Models

Model-labelled: ${plural(tasks, 'task')}. \`model_labels\` names each model that screened a statement, wrote a recipe, or \
judged or repaired the task. These are not people's labels. A repaired task's tests differ from its pull request's.
`;
}

function largestFirst(counts: Counts): [string, number][] {
  return [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
}
