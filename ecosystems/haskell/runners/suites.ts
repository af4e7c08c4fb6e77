import { suiteProgram } from '../../shared/runners/suite-program.ts';
import { readHspec, readTasty } from '../readers/console-text.ts';

export const hspec = suiteProgram({
  call: () => ({ env: { HSPEC_OPTIONS: '--format=checks --no-color --seed=0' } }),
  read: ({ printed }) => readHspec(printed),
});

export const tasty = suiteProgram({
  call: () => ({ env: { TASTY_COLOR: 'never', TASTY_HIDE_SUCCESSES: 'false', TASTY_QUICKCHECK_REPLAY: '1' } }),
  read: ({ printed }) => readTasty(printed),
});
