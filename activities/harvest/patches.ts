import type { Config } from '../../core/config.ts';
import { splitPatch } from '../../core/patch.ts';
import { classifyPath } from '../../core/paths.ts';
import { abridged, plural } from '../../core/text.ts';
import type { Rejection } from '../../core/vocabulary.ts';
import { changedPaths, diffFiles, whyPatchesDiffer } from '../git/diff.ts';
import { TooLarge, type Git } from '../git/git.ts';
import type { Span } from './base.ts';
import { findInlineTests, splitInlineTests } from './inline-tests.ts';

export interface Refusal {
  reason: Rejection<'harvest'>;
  why: string;
}

type Patches = ReturnType<typeof splitPatch>;

/** The test and fix patches of a span, checked to rebuild its result. */
export function makePatches(
  git: Git,
  span: Span,
  limits: Config['harvest'],
  givenAsTests: readonly string[] = [],
): Promise<Patches | Refusal> {
  return patchesWithin(git, span, limits, givenAsTests).catch((error: unknown): Refusal => {
    if (!(error instanceof TooLarge)) throw error;
    return { reason: 'patch-too-large', why: `its patch or tree is far too large (${error.message})` };
  });
}

async function patchesWithin(
  git: Git,
  span: Span,
  limits: Config['harvest'],
  givenAsTests: readonly string[],
): Promise<Patches | Refusal> {
  const { baseCommit, resultCommit } = span;
  // Enough to say by how much an ordinary patch is over, and never all of a huge one.
  const maxBytes = 2 * limits.maxPatchMb * 2 ** 20;
  const paths = await changedPaths(git, baseCommit, resultCommit, maxBytes);
  const inline =
    paths.length > limits.maxFiles
      ? []
      : await findInlineTests(
          git,
          span,
          paths.filter((path) => !givenAsTests.includes(path)),
        );
  const testsOnly = [...givenAsTests, ...inline.filter(({ isTestsOnly }) => isTestsOnly).map(({ path }) => path)];
  const kinds = new Set(paths.map((path) => (testsOnly.includes(path) ? 'test' : classifyPath(path))));
  const changed = paths.length > 0 ? `it changes only ${abridged(paths)}` : 'it changes no file';
  if (!kinds.has('test') && inline.length === 0) return { reason: 'no-test-changes', why: changed };
  if (!kinds.has('code')) return { reason: 'no-fix-changes', why: changed };
  if (paths.length > limits.maxFiles) {
    return {
      reason: 'patch-too-large',
      why: `it changes ${plural(paths.length, 'file')}; harvest.maxFiles is ${limits.maxFiles}`,
    };
  }

  const files = (await diffFiles(git, baseCommit, resultCommit, paths, { maxBytes })).map((file) =>
    givenAsTests.includes(file.path) ? { ...file, side: 'test' as const } : file,
  );
  const patches = splitPatch(await splitInlineTests(git, span, files, inline));
  if (patches.testFiles.length === 0)
    return { reason: 'no-test-changes', why: 'its inline tests cannot be parted from its fix' };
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
