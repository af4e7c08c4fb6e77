import { IMAGE_LABEL, MICROMAMBA, OFFICIAL_IMAGE, stagesOf, startingImage, type Instruction } from './layers.ts';
import { WORKDIR, type Recipe } from './recipe.ts';

const SHELL = ['/bin/bash', '-o', 'pipefail', '-c'];
/** Undoes what the official base image sets up for its own user. */
const PREAMBLE = [`LABEL ${IMAGE_LABEL}=true`, 'USER root', 'ENTRYPOINT []', `SHELL ["${SHELL.join('", "')}"]`];

/** A task's layers as one file, for reading or for building elsewhere. */
export function dockerfileOf(recipe: Recipe, baseCommit: string, baseImage: string): string {
  return dockerfileFrom(startingImage(recipe, baseImage), recipe, baseCommit);
}

function dockerfileFrom(baseImage: string, recipe: Recipe, baseCommit: string): string {
  const stages = stagesOf(recipe, baseCommit);
  return stages
    .map(({ name, parts }, i) => [
      `FROM ${stages[i - 1]?.name ?? baseImage} AS ${name}`,
      ...(i === 0 ? PREAMBLE : []),
      ...parts.flat().map(dockerfileLine),
      '',
    ])
    .map((lines) => lines.join('\n'))
    .join('\n');
}

/** For a build context that travels. `--build-arg BASE_IMAGE=…` names a mirror's copy, or one that trusts a proxy. */
export function portableDockerfileOf(recipe: Recipe, baseCommit: string, baseImage: string): string {
  return `ARG BASE_IMAGE=${startingImage(recipe, baseImage)}\n${dockerfileFrom('$BASE_IMAGE', recipe, baseCommit)}`;
}

export function dockerfileLine(instruction: Instruction): string {
  switch (instruction.kind) {
    case 'run': {
      const { command } = instruction;
      // The JSON form keeps a line break, or anything else that a Dockerfile would interpret, inside the command.
      const isPlain = /^[\w(./][ -~]*$/.test(command) && !/<<|\\\s*$/.test(command);
      return `RUN ${isPlain ? command : JSON.stringify([...SHELL, command])}`;
    }
    case 'env':
      return `ENV ${instruction.variables.map(([name, value]) => `${name}="${escaped(value)}"`).join(' \\\n    ')}`;
    case 'path':
      return `ENV PATH="${instruction.folders.map(escaped).join(':')}:$PATH"`;
    case 'workdir':
      return `WORKDIR ${WORKDIR}`;
    case 'micromamba':
      return `COPY --from=${OFFICIAL_IMAGE} /bin/micromamba ${MICROMAMBA}`;
    case 'copy':
      return `COPY ${instruction.from}/ ${instruction.to}/`;
  }
}

function escaped(value: string): string {
  return value.replace(/[\\"$]/g, '\\$&');
}
