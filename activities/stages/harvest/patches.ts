import { changedPaths, diffFiles, whyPatchesDiffer } from '../../../clients/git/diff.ts';
import { TooLarge, type Git } from '../../../clients/git/git.ts';
import { readTree, sourcesAt } from '../../../clients/git/tree.ts';
import type { Span } from '../../../core/domain/changes/change.ts';
import { splitPatch, type FilePatch } from '../../../core/domain/changes/patch.ts';
import type { Config } from '../../../core/domain/collections/config.ts';
import { classifyPath } from '../../../core/domain/files/paths.ts';
import { findSharedSuites } from '../../../core/domain/files/shared-suites.ts';
import { findShipped, withoutPublishedSuite } from '../../../core/domain/files/shipped.ts';
import { abridged, plural, without } from '../../../core/util/text.ts';
import type { Refusal } from '../../kinds/kind.ts';
import { findInlineTests, splitInlineTests } from './inline-tests.ts';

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
  // Twice the limit is read, so that the message can give an oversized patch's size without reading all of a huge one.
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
  const testsOnly = inline.filter(({ isTestsOnly }) => isTestsOnly).map(({ path }) => path);
  const mayLackTests = paths.length <= limits.maxFiles && givenAsTests.length + inline.length === 0;
  const asTests = mayLackTests ? await findSharedSuites(paths, () => readTree(git, resultCommit)) : givenAsTests;
  const imported = paths.length > limits.maxFiles ? [] : await shippedAmong(git, span, without(paths, givenAsTests));
  const shipped = mayLackTests ? withoutPublishedSuite(imported, paths) : imported;
  const sideOf = (path: string): FilePatch['side'] =>
    asTests.includes(path) ? 'test' : shipped.includes(path) ? 'code' : undefined;
  const kinds = new Set(
    paths.map((path) => (testsOnly.includes(path) ? 'test' : (sideOf(path) ?? classifyPath(path)))),
  );
  const changed = paths.length > 0 ? `it changes only ${abridged(paths)}` : 'it changes no file';
  if (!kinds.has('test') && inline.length === 0) return { reason: 'no-test-changes', why: changed };
  if (!kinds.has('code')) return { reason: 'no-fix-changes', why: changed };
  if (paths.length > limits.maxFiles) {
    return {
      reason: 'patch-too-large',
      why: `it changes ${plural(paths.length, 'file')}; harvest.maxFiles is ${limits.maxFiles}`,
    };
  }

  const files = (await diffFiles(git, baseCommit, resultCommit, paths, { maxBytes })).map((file) => ({
    ...file,
    side: sideOf(file.path),
  }));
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

/** The base counts too, for a file that the pull request stops importing. */
async function shippedAmong(git: Git, { baseCommit, resultCommit }: Span, paths: string[]): Promise<string[]> {
  const afterwards = await findShipped(paths, sourcesAt(git, resultCommit));
  return [...afterwards, ...(await findShipped(without(paths, afterwards), sourcesAt(git, baseCommit)))];
}
