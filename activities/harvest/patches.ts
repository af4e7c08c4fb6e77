import type { Config } from '../../core/config.ts';
import { splitPatch } from '../../core/patch.ts';
import { classifyPath } from '../../core/paths.ts';
import { abridged, plural } from '../../core/text.ts';
import type { Rejection } from '../../core/vocabulary.ts';
import { changedPaths, diffFiles, whyPatchesDiffer } from '../git/diff.ts';
import type { Git } from '../git/git.ts';
import type { Span } from './base.ts';

export interface Refusal {
  reason: Rejection<'harvest'>;
  why: string;
}

/** The test and fix patches of a span, checked to rebuild its result. */
export async function makePatches(
  git: Git,
  { baseCommit, resultCommit }: Span,
  limits: Config['harvest'],
): Promise<ReturnType<typeof splitPatch> | Refusal> {
  const paths = await changedPaths(git, baseCommit, resultCommit);
  const kinds = new Set(paths.map(classifyPath));
  const changed = paths.length > 0 ? `it changes only ${abridged(paths)}` : 'it changes no file';
  if (!kinds.has('test')) return { reason: 'no-test-changes', why: changed };
  if (!kinds.has('code')) return { reason: 'no-fix-changes', why: changed };
  if (paths.length > limits.maxFiles) {
    return {
      reason: 'patch-too-large',
      why: `it changes ${plural(paths.length, 'file')}; harvest.maxFiles is ${limits.maxFiles}`,
    };
  }

  const patches = splitPatch(await diffFiles(git, baseCommit, resultCommit, paths));
  const megabytes = (patches.testPatch.length + patches.fixPatch.length) / 2 ** 20;
  if (megabytes > limits.maxPatchMb) {
    return {
      reason: 'patch-too-large',
      why: `its patch is ${megabytes.toFixed(1)} MB; harvest.maxPatchMb is ${limits.maxPatchMb}`,
    };
  }
  const why = await whyPatchesDiffer(git, baseCommit, resultCommit, [patches.testPatch, patches.fixPatch]);
  return why ? { reason: 'patch-mismatch', why } : patches;
}
