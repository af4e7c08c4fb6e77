import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { inFolder, type ArchiveFile } from '../../../clients/sandbox/archive.ts';
import { Fault } from '../../../core/domain/errors.ts';
import { restoresOriginal } from '../../../core/domain/kinds.ts';
import { GRADER_DIR, MAX_RESULT_BYTES } from '../../../core/grading/contract.ts';
import { Copy, type CopySearch } from '../../../core/image/copies.ts';
import { PRIVATE_NODE_PREFIX } from '../../../core/image/recipe.ts';
import { parseJson } from '../../../core/util/json.ts';
import { abridged, lastLines, oneLine } from '../../../core/util/text.ts';
import type { Project } from '../../../ecosystems/ecosystem.ts';
import { chooseEcosystem } from '../../../ecosystems/index.ts';
import { copySearchOf } from '../../../ecosystems/shared/own-packages.ts';
import { packageFile } from '../../../infra/package-files.ts';
import { hasPassed, recordPassed } from '../../../prisma/store/image-checks.ts';
import type { ContainerContext } from '../../context.ts';
import type { Setting } from '../../runs/run-grader.ts';
import { readProject } from './project.ts';

const PROGRAM = 'find-copies.mjs';
const RESULT_FILE = `${GRADER_DIR}/copies.json`;

/** Finds what an agent could copy the fix from: later releases of the project, and files with the fix's lines. */
export async function findCopies(
  ctx: ContainerContext,
  { recipe, image }: Pick<Setting, 'recipe' | 'image'>,
  known?: Project,
): Promise<Copy[]> {
  const { db, candidate } = ctx;
  if (await hasPassed(db, candidate, image.id, 'copies')) return [];
  const project = known ?? (await readProject(ctx));
  const search = await copySearchOf(chooseEcosystem(project), project);
  // With no version to compare with, every release counts.
  if (restoresOriginal(ctx.change)) search.packages = search.packages.map((own) => ({ ...own, version: undefined }));
  const found = await searchImage(ctx, image.id, search);
  // An archive whose contents were replaced with the base's files still has the name of a later release.
  const copies = found.filter(({ path }) => !recipe.replacedCopies?.some((replaced) => replaced.path === path));
  if (copies.length === 0) await recordPassed(db, candidate, image.id, 'copies');
  return copies;
}

/** `others` are copied into the container first. */
export async function searchImage(
  { sandbox, config, signal }: ContainerContext,
  image: string,
  search: CopySearch,
  others: ArchiveFile[] = [],
): Promise<Copy[]> {
  const files = [
    { path: PROGRAM, content: await readFile(packageFile('dist', PROGRAM)) },
    { path: 'search.json', content: Buffer.from(JSON.stringify(search)) },
  ];
  const { outputs, log } = await sandbox.run(
    {
      image,
      // The environment is cleared, so that a recipe's NODE_OPTIONS and the like cannot affect the search.
      command: ['/usr/bin/env', '-i', `${PRIVATE_NODE_PREFIX}/bin/node`, `${GRADER_DIR}/${PROGRAM}`],
      files: [...inFolder(`.${GRADER_DIR}`, files), ...others],
      outputs: { [RESULT_FILE]: MAX_RESULT_BYTES },
      network: 'none',
      limits: { ...config.environment, timeoutSeconds: config.environment.buildTimeoutSeconds, maxOutputMb: 1 },
    },
    signal,
  );
  const found = parseJson(z.array(Copy), outputs.get(RESULT_FILE)?.toString() ?? '');
  if (!found) throw new Fault('docker-error', `${image} could not be searched: ${oneLine(lastLines(log, 5))}`);
  return found;
}

export function describeCopies(copies: readonly Copy[]): string {
  return `the image has the fix, or a later release of the project, in ${abridged(copies.map(({ path }) => path))}`;
}
