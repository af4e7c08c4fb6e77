// Runs Maven until it succeeds, with a stand-in for each artifact that cannot be had, and without plugins that fail.
//   maven-with-stand-ins OWN_ARTIFACTS mvn ARGUMENT…
import { spawnSync } from 'node:child_process';
import { failedGoal, missingArtifacts, REGISTRY_ERROR } from '../logs.ts';
import { disable, standIn } from '../stand-ins/local-repository.ts';

const MAX_CHANGES = 40;
const [own = '', mvn = 'mvn', ...args] = process.argv.slice(2);
const done = new Set<string>();

function once(change: string, make: () => string): void {
  if (done.has(change)) return;
  done.add(change);
  console.log(make());
}

function giveWay(log: string, hasFailed: boolean): void {
  // A release of one of the project's own modules may hold the fix.
  const missing = missingArtifacts(log).filter(({ name }) => !own.split(',').includes(name));
  for (const artifact of missing) {
    const { group, name, version } = artifact;
    once(JSON.stringify(artifact), () => `For ${group}:${name}:${version}, ${standIn(artifact)} stands in.`);
  }
  const failed = hasFailed && missing.length === 0 ? failedGoal(log) : undefined;
  if (!failed) return;
  once(JSON.stringify(failed), () => {
    disable(failed.plugin, failed.goal);
    return `${failed.plugin.name} fails at ${failed.goal}, and is left out.`;
  });
}

for (;;) {
  const { status, stdout, stderr } = spawnSync(mvn, args, { encoding: 'utf8', maxBuffer: Infinity });
  const before = done.size;
  if (before < MAX_CHANGES && !REGISTRY_ERROR.test(stdout)) giveWay(stdout, status !== 0);
  if (done.size > before) continue;
  console.log(stderr + stdout);
  process.exitCode = status ?? 1;
  break;
}
