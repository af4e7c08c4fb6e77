import { z } from 'zod';
import { Lines, listOf, Mapping, OTHER_SYSTEM, Text, type Draft, type Load, type Sidecar } from './draft.ts';

const PHASES = ['before_install', 'install', 'before_script', 'script'];

/** What Travis runs where a job has no `script`. */
const USUAL_SCRIPTS = new Map([
  ['node_js', 'npm test'],
  ['go', 'go test ./...'],
  ['rust', 'cargo test'],
  ['java', 'mvn test'],
  ['ruby', 'bundle exec rake test'],
  ['elixir', 'mix test'],
]);

const Addons = z
  .object({ apt: Mapping, apt_packages: Lines, postgresql: Text, mariadb: Text })
  .catch({ apt: {}, apt_packages: [] });

/** An encrypted variable is a mapping, and so is in neither list. */
function variablesOf(env: unknown): { global: string[]; rows: string[] } {
  const { global, matrix, jobs } = Mapping.parse(env);
  return { global: Lines.parse(global), rows: Lines.parse([env, matrix, jobs]) };
}

/** Travis's databases have a user `travis` with no password. */
function sidecarsOf(job: Record<string, unknown>): Sidecar[] {
  const { postgresql = '', mariadb } = Addons.parse(job.addons);
  const mysql = /focal|jammy|noble/.test(Text.parse(job.dist) ?? '') ? '8.0' : '5.7';
  const versions = new Map(Object.entries({ postgresql, mysql }));
  const names = [...(mariadb ? ['mariadb'] : []), ...Lines.parse(job.services), ...(postgresql ? ['postgresql'] : [])];
  return [...new Set(names)].map((name) => ({
    image: `${name}:${versions.get(name) ?? ''}`,
    settings: /sql|mariadb/.test(name) ? { user: 'travis', database: 'travis' } : undefined,
  }));
}

function draftOf(job: Record<string, unknown>, global: string[], row: string): Draft {
  const { apt, apt_packages: more } = Addons.parse(job.addons);
  const usual = job.script === undefined && USUAL_SCRIPTS.get(Text.parse(job.language) ?? '');
  const lines = [
    `apt-get install ${[...Lines.parse(apt.packages), ...more].join(' ')}`,
    ...['TRAVIS_OS_NAME=linux', ...[...global, row].map((line) => `export ${line}`)],
    ...PHASES.flatMap((phase) => Lines.parse(job[phase])),
    ...(usual ? [usual] : []),
  ];
  return {
    name: 'script',
    cell: [row, Text.parse(job.name), Text.parse(job.arch), Text.parse(job.rust)].filter(Boolean).join(' '),
    // All of them run in one shell, so a `cd` lasts.
    scripts: [{ run: lines.join('\n') }],
    env: {},
    sidecars: sidecarsOf(job),
    tools: [],
  };
}

export async function readTravis(source: string, load: Load): Promise<Draft[]> {
  const root = Mapping.parse(await load(source));
  const { global, rows } = variablesOf(root.env);
  const included = listOf(Mapping).parse(Mapping.parse(root.jobs ?? root.matrix).include);
  const isLinux = ({ os }: Record<string, unknown>) =>
    os === undefined || Lines.parse(os).some((name) => !OTHER_SYSTEM.test(name));
  // With jobs of its own and no list to multiply, the root only holds their defaults.
  const isJob = included.length === 0 || rows.length > 1 || root.script !== undefined;
  const fromRoot = isJob && isLinux(root) ? (rows.length > 0 ? rows : ['']) : [];
  return [
    ...fromRoot.map((row) => draftOf(root, global, row)),
    ...included
      .filter((job) => isLinux({ ...root, ...job }))
      .map((job, i) => {
        const own = variablesOf(job.env);
        const row = job.env === undefined ? (rows[0] ?? '') : [...own.global, ...own.rows].join(' ');
        // A job with a script of its own is no cell of the root's.
        const name = job.script === undefined ? 'script' : (Text.parse(job.name ?? job.stage) ?? 'job') + ` #${i + 1}`;
        return { ...draftOf({ ...root, ...job }, global, row), name };
      }),
  ];
}
