import { expect, test } from 'vitest';
import { faultOf } from '../../clients/faults.ts';
import { Fault, SetupError, UsageError } from '../../core/domain/errors.ts';

test.each<[Error, string]>([
  [new SetupError('github-error', 'GITHUB_TOKEN is not set'), 'github-error'],
  [new SetupError('docker-error', 'it needs an engine for arm64'), 'docker-error'],
  [new Fault('git-error', 'write: No space left on device'), 'disk-full'],
  [new UsageError('a wrong call, which no activity should meet'), 'internal-error'],
])('"%s" is stored as %s', (error, reason) => {
  expect(faultOf(error)).toMatchObject({ reason, message: error.message });
});
