// Patches from agents and other datasets have often been through a text pipeline.

/**
 * Options for `git apply`, to try in turn. The second forgives miscounted hunks, and context whose white space or line
 * endings were lost. Neither applies part of a patch, or guesses where a hunk goes.
 */
export const APPLY_ATTEMPTS = [['--whitespace=nowarn'], ['--whitespace=nowarn', '--recount', '--ignore-whitespace']];

export function withFinalNewline(patch: Buffer): Buffer {
  return patch.at(-1) === 0x0a ? patch : Buffer.concat([patch, Buffer.from('\n')]);
}

const sectionsOf = (patch: string) => patch.split(/^(?=diff --git )/m);

/** The file of a section that only says that it is binary, and does not hold its contents. */
function stubbedFile(section: string): string | undefined {
  const [, before, after] = /^Binary files (.*) and (.*) differ\r?$/m.exec(section) ?? [];
  if (/^@@ /m.test(section)) return undefined;
  return (after === '/dev/null' ? before : after)?.replace(/^"(.*)"$/, '$1').replace(/^[ab]\//, '');
}

export function withoutBinaryStubs(patch: string): string {
  return sectionsOf(patch)
    .filter((section) => stubbedFile(section) === undefined)
    .join('');
}

export function binaryStubsIn(patch: string): string[] {
  return sectionsOf(patch).flatMap((section) => stubbedFile(section) ?? []);
}
