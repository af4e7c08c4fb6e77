// Patches from agents and other datasets have often been through a text pipeline.

/**
 * Options for `git apply`, to try in turn. The second forgives miscounted hunks, and context whose white space or line
 * endings were lost. Neither applies part of a patch, or guesses where a hunk goes.
 */
export const APPLY_ATTEMPTS = [['--whitespace=nowarn'], ['--whitespace=nowarn', '--recount', '--ignore-whitespace']];

export function withFinalNewline(patch: Buffer): Buffer {
  return patch.at(-1) === 0x0a ? patch : Buffer.concat([patch, Buffer.from('\n')]);
}

/** Leaves out files that a diff only says are binary, as it does not hold their contents. */
export function withoutBinaryStubs(patch: string): string {
  const isStub = (section: string) => /^Binary files .* differ$/m.test(section) && !/^@@ /m.test(section);
  return patch
    .split(/^(?=diff --git )/m)
    .filter((section) => !isStub(section))
    .join('');
}
