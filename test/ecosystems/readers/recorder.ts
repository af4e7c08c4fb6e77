// Runs where the tool is, and prints a recording as JSON. record.ts bundles it with its job.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { hostname, release } from 'node:os';
import { join, relative } from 'node:path';
import { GRADER_DIR } from '../../../core/grading/contract.ts';
import { type Step, type TestCommand, WORKDIR } from '../../../core/image/recipe.ts';
import { isWithin } from '../../../grader/paths.ts';
import type { RunContext } from '../../../grader/runner.ts';
import { Supervisor } from '../../../grader/supervisor.ts';
import { type Files, type RecordedCall, type Recording, runCommand, toSaved, writeFiles } from './recording.ts';

export interface RecorderJob {
  base: string;
  /** The files that are bundled with the grader. */
  reporters: Files;
  files: Files;
  substitutes: Files;
  build: Step[];
  command: TestCommand;
  version: string;
}

declare const JOB: RecorderJob;

const { base, command } = JOB;
const root = base + WORKDIR;
const supervisor = new Supervisor({ timeoutSeconds: 1200, maxOutputBytes: 2 ** 24 });
const recording: Recording = { version: '', command, calls: [] };
let isExecuting = false;

function isWorthSaving(path: string): boolean {
  const name = relative(root, path);
  if (name in JOB.files || name in JOB.substitutes || name.includes('node_modules/')) return false;
  return (isWithin(path, root) || isWithin(path, base + GRADER_DIR)) && fs.existsSync(path);
}

/** Saves each file that the runner reads, so that nothing here has to know where a tool writes its report. */
function watchReads(): void {
  const { openSync, readFileSync } = fs;
  function save(path: fs.PathOrFileDescriptor): void {
    if (isExecuting || typeof path !== 'string' || !isWorthSaving(path)) return;
    const descriptor = openSync(path, 'r');
    const owner = recording.calls.at(-1) ?? recording;
    owner.files = { ...owner.files, [path]: readFileSync(descriptor, 'utf8') };
    fs.closeSync(descriptor);
  }
  Object.assign(fs, {
    openSync(...args: Parameters<typeof openSync>) {
      if (args[1] === 'r') save(args[0]);
      return openSync(...args);
    },
    readFileSync(...args: Parameters<typeof readFileSync>) {
      save(args[0]);
      return readFileSync(...args);
    },
  });
  syncBuiltinESMExports();
}

const execute: RunContext['execute'] = async (call) => {
  const chunks: Buffer[] = [];
  isExecuting = true;
  const exit = await supervisor.run({
    cwd: join(root, command.cwd),
    ...call,
    env: { ...command.env, ...call.env },
    onStdout(chunk) {
      chunks.push(chunk);
      call.onStdout?.(chunk);
    },
  });
  isExecuting = false;
  if (exit.killedBy) throw new Error(`${call.argv.join(' ')} was killed`);
  const recorded: RecordedCall = { argv: call.argv, env: call.env, code: exit.code };
  if (call.onStdout) recorded.stdout = Buffer.concat(chunks).toString();
  recording.calls.push(recorded);
  return exit;
};

// Standard output is kept for the recording, so the tools' log goes to standard error.
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

writeFiles(base + GRADER_DIR, JOB.reporters);
writeFiles(root, JOB.files);
for (const { run, cwd } of JOB.build) {
  await supervisor.run({ argv: ['bash', '-c', run], cwd: join(root, cwd), env: {} });
}
recording.version = execFileSync('bash', ['-c', JOB.version], { cwd: root, encoding: 'utf8' }).trim();
watchReads();
await runCommand(command, base, execute);

// JUnit and TRX reports name the host and its kernel.
const hostName = new RegExp(String.raw`(?<![a-z\d])${hostname()}(?![a-z\d])`, 'g');
print(toSaved(JSON.stringify(recording), base).replace(hostName, 'HOST').replaceAll(release(), 'KERNEL'));
