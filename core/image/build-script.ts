// A layer is built by a script in one container, as `docker build` can neither limit a step nor give it a secret.
import { shellWords } from '../util/shell.ts';
import { dockerfileLine } from './dockerfile.ts';
import { MICROMAMBA, type Instruction } from './layers.ts';
import { NETWORK_FOLDER, ONLINE, SCRUB } from './network/build-files.ts';
import { WORKDIR } from './recipe.ts';

export const BUILD_SCRIPT = `${NETWORK_FOLDER}/build.sh`;

export interface ImageConfig {
  Env: string[];
  WorkingDir: string;
}

/** Gives the script of a layer, and the settings of the image that it leaves. Files are copied in before it starts. */
export function planBuild(instructions: readonly Instruction[], parent: ImageConfig) {
  const variables = new Map(parent.Env.map((entry) => entry.split(/=(.*)/s, 2) as [string, string]));
  let workingDir = parent.WorkingDir;

  function linesOf(instruction: Instruction): string[] {
    switch (instruction.kind) {
      case 'run': {
        const env = [...variables].map(([name, value]) => `${name}=${value}`);
        const step = shellWords(
          '/usr/bin/env',
          ...env,
          ...ONLINE,
          '/bin/bash',
          '-o',
          'pipefail',
          '-c',
          instruction.command,
        );
        // What a step leaves running ends with it, as under `docker build`.
        return [`cd ${shellWords(workingDir || '/')} && ${step} || exit`, 'kill -9 -1 2> /dev/null'];
      }
      case 'env':
        for (const [name, value] of instruction.variables) variables.set(name, value);
        return [];
      case 'path':
        variables.set('PATH', [...instruction.folders, variables.get('PATH')].join(':'));
        return [];
      case 'workdir':
        workingDir = WORKDIR;
        return [`mkdir -p ${WORKDIR} || exit`];
      case 'micromamba':
        return [`chmod +x ${MICROMAMBA} || exit`];
      case 'copy':
        return [];
    }
  }

  const steps = instructions.flatMap((instruction, i) => [
    shellWords('printf', '%s\\n', `Step ${i + 1}/${instructions.length} : ${dockerfileLine(instruction)}`),
    ...linesOf(instruction),
  ]);
  const config: ImageConfig = { Env: [...variables].map((entry) => entry.join('=')), WorkingDir: workingDir };
  return { script: [...steps, shellWords(...SCRUB), ''].join('\n'), config };
}
