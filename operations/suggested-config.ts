import { stringify } from 'yaml';
import type { Config } from '../core/domain/collections/config.ts';
import { suggestOverride } from '../core/domain/collections/suggested-override.ts';
import type { Cause } from '../core/domain/vocabulary.ts';
import { untouchedNote } from '../core/grading/run-summary.ts';
import { decisiveBuild, latestBuilds, type CandidateOutline } from '../prisma/store/details.ts';

export interface SuggestedConfig {
  advice: string;
  /** A whole file for `--config`. */
  yaml: string;
  command: string;
}

type Limit<Section extends 'tests' | 'environment'> = { section: Section; keys: (keyof Config[Section])[] };

/** The limits behind a reason or a cause. */
const LIMITS: Record<string, Limit<'tests'> | Limit<'environment'> | undefined> = {
  'build-timeout': { section: 'environment', keys: ['buildTimeoutSeconds'] },
  'build-too-large': { section: 'environment', keys: ['memoryMb', 'maxDiskMb'] },
  timeout: { section: 'tests', keys: ['timeoutSeconds'] },
  'tests-cut-short': { section: 'tests', keys: ['timeoutSeconds'] },
  'out-of-memory': { section: 'tests', keys: ['memoryMb'] },
  'output-limit': { section: 'tests', keys: ['maxOutputMb'] },
  'process-limit': { section: 'tests', keys: ['maxProcesses'] },
  'disk-limit': { section: 'tests', keys: ['maxDiskMb'] },
};

/** The config file that is likeliest to get a rejected candidate further. `config` is its collection's. */
export function suggestConfig(outline: CandidateOutline, name: string, config: Config): SuggestedConfig | undefined {
  const { publicId, outcome, reason, cause } = outline.candidate;
  if (outcome !== 'rejected') return undefined;
  const limit = LIMITS[cause ?? reason ?? ''];
  const found = limit ? doubled(limit, config) : overriding(outline, config);
  const command = `taskmill retry ${name} --id ${publicId} --config override.yml`;
  return found && { advice: found.advice, yaml: stringify(found.file, withoutDefaults, { lineWidth: 0 }), command };
}

function doubled({ section, keys }: Limit<'tests'> | Limit<'environment'>, config: Config) {
  const values: Record<string, number> = config[section];
  const raised = Object.fromEntries(keys.map((key) => [key, 2 * (values[key] ?? 0)]));
  return { advice: 'This doubles the limit that it passed.', file: { [section]: raised } };
}

function overriding(outline: CandidateOutline, { recipes }: Config) {
  const cause = causeOf(outline);
  const suggested =
    cause &&
    suggestOverride({
      cause,
      build: decisiveBuild(outline),
      versions: latestBuilds(outline).map(({ recipe }) => recipe.toolchain.version),
      testFiles: outline.change?.testFiles ?? [],
    });
  if (!suggested) return undefined;
  // A new list replaces the collection's, so the earlier overrides are repeated.
  const own = { repo: outline.repositoryName, ...suggested.parts };
  return { advice: suggested.advice, file: { recipes: [...recipes, own] } };
}

/** Only the environment stage stores a cause, but later ones can show a wrong test command too. */
function causeOf({ candidate: { cause, reason }, decisions, change }: CandidateOutline): Cause | undefined {
  const [note = ''] = untouchedNote({ ending: 'completed', buildFailed: false, files: [] }, change?.testFiles ?? []);
  const missedTests = decisions.at(-1)?.evidence.includes(note);
  return (cause as Cause | null) ?? (reason === 'no-report' || missedTests ? 'tests-not-run' : undefined);
}

/** Keeps the file short. An empty `build` or `prepare` stays, as it differs from none. */
function withoutDefaults(key: string, value: unknown): unknown {
  const isEmpty = typeof value === 'object' && value !== null && Object.keys(value).length === 0;
  const isDefault = (key === 'cwd' && value === '.') || (isEmpty && /^(env|targets|hosts|extensions|setup)$/.test(key));
  return isDefault ? undefined : value;
}
