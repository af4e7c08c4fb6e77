import { suiteProgram } from '../../shared/runners/suite-program.ts';
import { readTrx } from '../readers/trx.ts';

export const dotnetTest = suiteProgram({
  call: (report) => ({ args: ['--logger', `trx;LogFileName=${report}`] }),
  read: ({ written }) => readTrx(written),
});
