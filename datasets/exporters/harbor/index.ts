import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { fullStatement } from '../../../core/domain/tasks/interface/section.ts';
import type { Task } from '../../../core/domain/tasks/task.ts';
import { WORKDIR } from '../../../core/image/recipe.ts';
import { textFile, type ExportContext, type Exporter, type ExportFile } from '../../exporter.ts';
import { checkIsExport, writeFolderDataset } from '../../output/folder-dataset.ts';
import { writeFiles } from '../../output/write-whole.ts';
import { jobFiles } from '../shared/embedded-grader.ts';
import { ownFields, pullNumberOf } from '../shared/own-fields.ts';
import { Registry } from './registry.ts';
import { collectCommand, SOLVE_SCRIPT, testScript } from './scripts.ts';

const AGENT_SECONDS = 3600;
const COLLECT_SECONDS = 300;
const VERIFIER_GRACE_SECONDS = 120;

/** On Docker this gives the container the host name that the tests had, and no interface but loopback. */
const NO_NETWORK = 'services:\n  main:\n    network_mode: none\n    hostname: localhost\n    init: true\n';

export const harbor: Exporter = {
  kinds: ['pull-request', 'synthetic'],
  output: 'folder',
  images: 'named',
  runsGrader: true,
  runsAgent: true,
  async write(dataset, out) {
    await checkIsExport(out, 'task.toml');
    return writeFolderDataset(dataset, out, async (root) => {
      const registry = new Registry();
      for await (const entry of dataset.tasks()) {
        const folder = join(root, entry.task.id);
        await writeFiles(join(folder, 'environment'), await entry.buildContext());
        const files = harborFiles(entry.task, entry.context);
        await writeFiles(folder, files);
        registry.add(entry.task.id, files);
      }
      await writeFiles(root, [registry.file(dataset.name)]);
    });
  },
};

/** All of a task's folder but its build context. */
export function harborFiles(task: Task, context: ExportContext): ExportFile[] {
  // A copy of its own keeps the folder whole: it needs no more of the image than its build context makes.
  const grader = [...context.grader.files, ...jobFiles(task, context)];
  return [
    textFile('task.toml', `${stringify(settingsOf(task, context))}\n`),
    // Harbor deletes a first line that looks like its canary, so that line is ours.
    textFile('instruction.md', `Resolve this issue in the repository at \`${WORKDIR}\`.\n\n${fullStatement(task)}`),
    // Only where it is asked for, as trainers refuse a task that has one, or want to be told to trust it.
    ...(context.composeOnly ? [textFile('environment/docker-compose.yaml', NO_NETWORK)] : []),
    textFile('tests/test.sh', testScript({ takesPatch: !context.sharedVerifier })),
    ...grader.map((file) => ({ ...file, path: `tests/grader/${file.path}` })),
    textFile('solution/solve.sh', SOLVE_SCRIPT),
    { path: 'solution/fix.patch', content: task.change.fixPatch },
  ];
}

function settingsOf(task: Task, { config, agentNetwork, composeOnly, sharedVerifier }: ExportContext) {
  const { id, repo, change, image, language } = task;
  const number = pullNumberOf(task);
  const provenance = { instance_id: id, repo, pull_number: number, base_commit: change.baseCommit };
  return {
    schema_version: '1.4',
    task: {
      name: `taskmill/${id.replace(/\.(?=\.)/g, '_')}`,
      description:
        number === null ? `Resolve an issue of ${repo}` : `Resolve the issue behind pull request ${number} of ${repo}`,
      keywords: ['swe', language],
    },
    // TOML has no null, and the library leaves such keys out.
    metadata: { ...provenance, ...ownFields(task) },
    agent: { timeout_sec: AGENT_SECONDS },
    verifier: {
      timeout_sec: config.tests.timeoutSeconds + VERIFIER_GRACE_SECONDS,
      ...(agentNetwork && { network_mode: 'no-network' }),
      // With no environment of its own, the verifier gets a fresh copy of the agent's.
      ...(!sharedVerifier && {
        environment_mode: 'separate',
        collect: [{ command: collectCommand(change.baseCommit), timeout_sec: COLLECT_SECONDS }],
      }),
    },
    environment: {
      docker_image: image,
      // Harbor's build makes all four layers, with none cached.
      build_timeout_sec: 2 * config.environment.buildTimeoutSeconds,
      memory_mb: config.tests.memoryMb,
      workdir: WORKDIR,
      ...(!agentNetwork && !composeOnly && { network_mode: 'no-network' }),
    },
  };
}
