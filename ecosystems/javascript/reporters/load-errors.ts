const RAN_BUT_FAILED = new RegExp(
  [
    /\b(Jest)?AssertionError\b|ERR_ASSERTION|^\s*(Error: )?expect\(.*\)\./,
    // The frames through which Jest and Vitest call a suite's body.
    /\bat (_dispatchDescribe|addSpecsToSuite|runWithSuite)\b/,
    /must contain at least one test|No test suite found/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'm',
);

/** Whether an error from before a file's first test means that it did not load, or that its own checks failed. */
export function statusAfterLoadError(error: unknown): 'failed' | 'unloaded' {
  const fields = Object(error) as { name?: string; message?: string; stack?: string };
  return RAN_BUT_FAILED.test([fields.name, fields.message, fields.stack].join('\n')) ? 'failed' : 'unloaded';
}

/** The title of a skipped spec that is put into a suite whose body threw. Jasmine would leave an empty suite open. */
export const FILLER = '(its suite failed while loading)';
