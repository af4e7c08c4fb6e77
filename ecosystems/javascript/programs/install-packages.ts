// The install program. It runs on Taskmill's private Node, and calls the project's package manager until that has all
// that can be had. Downloads are cached between the calls.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { messageOf } from '../../../core/domain/errors.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { forgetDownloads, installCommand, managerEnv, writeSettings } from '../install/command.ts';
import { parseJob, RECORD, type Job } from '../install/job.ts';
import { REGISTRY_FAILED, RUNNING, say, SCRIPT_FAILED } from '../install/log.ts';
import { mendRanges, mendTarballs, type Supply } from '../install/mend.ts';
import { Offer, type Checksums } from '../install/offer.ts';
import { openRegistry } from '../install/registry.ts';
import { replaceUnreachable } from '../install/remotes.ts';
import { run } from '../install/run.ts';
import { runInstallScripts } from '../install/scripts.ts';
import { serve } from '../install/server.ts';
import { remoteOf, splitId } from '../install/specs.ts';
import { readStaged, type Staged } from '../install/staged.ts';
import { Substitutes } from '../install/substitutes.ts';

/** npm names one unmet range in each attempt, and a package from after the date can bring dozens. */
const MAX_ATTEMPTS = 50;

async function attempt(job: Job, staged: Staged, { substitutes, offer, locked }: Supply, registry: string) {
  const checksums = new Map<string, Checksums>();
  for (const id of locked) {
    const { name, spec: version } = splitId(id);
    const replaced = await offer.checksums(name, version);
    if (replaced) checksums.set(id, replaced);
  }
  const { releases } = substitutes.decisions;
  await staged.write({ registry, checksums, releases });
  const mustChangeLockfile = releases.size > 0 || (job.manager === 'berry' && checksums.size > 0);
  const command = installCommand({ ...job, frozen: job.frozen && !mustChangeLockfile }, registry);
  say(RUNNING + shellWords(...command.argv));
  const result = await run(command);
  await forgetDownloads(substitutes.decisions.versions.size > 0);
  return result;
}

async function install(job: Job, staged: Staged, supply: Supply, registry: string): Promise<boolean> {
  const { substitutes } = supply;
  const lockedRemotes = staged.locked.flatMap(({ name, version, remote }) =>
    remote ? { name, spec: remote, locked: version } : [],
  );
  const remotes = [...lockedRemotes, ...staged.direct.filter(({ spec }) => remoteOf(spec))];
  await replaceUnreachable(remotes, substitutes);

  // npm and Yarn 1 run every script anyway, and undo the whole install if one fails. Berry and pnpm choose among the
  // scripts, and a package from git is built while it is fetched, so there the package manager has the first try.
  const usesGit = remotes.some(({ name }) => !substitutes.decisions.releases.has(name));
  const runsAll = (job.manager === 'npm' || job.manager === 'yarn') && !usesGit;
  let scriptsApart = !job['ignore-scripts'] && (runsAll || job['must-build'].length > 0);
  for (let count = 1; ; count++) {
    const ignoresScripts = job['ignore-scripts'] || scriptsApart;
    const { succeeded, output } = await attempt({ ...job, 'ignore-scripts': ignoresScripts }, staged, supply, registry);
    const { changes } = substitutes;
    // A run succeeds without an optional package, which may yet be the only binary of a compiler.
    await mendTarballs(supply);
    if (!succeeded) await mendRanges(supply, output);
    if (substitutes.changes > changes && count < MAX_ATTEMPTS) continue;
    if (succeeded) return !scriptsApart || runInstallScripts(staged.folders, job, managerEnv(registry));
    if (ignoresScripts || !SCRIPT_FAILED.test(output)) return false;
    scriptsApart = true;
  }
}

async function main(job: Job): Promise<boolean> {
  const record = new URL(RECORD, import.meta.url);
  const staged = await readStaged(job);
  const registry = openRegistry(process.env);
  const substitutes = new Substitutes(
    registry,
    job.before,
    existsSync(record) ? readFileSync(record, 'utf8') : undefined,
  );
  const locked = new Set(
    staged.locked.flatMap(({ name, version, remote }) => (version && !remote ? `${name}@${version}` : [])),
  );
  const offer = new Offer(registry, substitutes, { before: job.before, direct: staged.direct, locked });
  const address = await serve(offer);
  await writeSettings();

  const succeeded = await install(job, staged, { registry, substitutes, offer, locked }, address).catch(
    (error: unknown) => {
      say(REGISTRY_FAILED + messageOf(error));
      return false;
    },
  );
  await staged.forget(address);
  substitutes.describe().forEach(say);
  writeFileSync(record, substitutes.record());
  return succeeded;
}

const succeeded = await main(parseJob(process.argv.slice(2)));
process.stdout.write('', () => process.exit(succeeded ? 0 : 1));
