import { suiteProgram } from '../../shared/runners/suite-program.ts';
import { readAlcotest } from '../readers/alcotest.ts';
import { readOunit } from '../readers/ounit.ts';

export const alcotest = suiteProgram({
  // It cuts a name off at the terminal's width.
  call: () => ({ env: { ALCOTEST_COLUMNS: '2000', ALCOTEST_COLOR: 'never' } }),
  read: ({ printed }) => readAlcotest(printed),
});

export const ounit = suiteProgram({
  call: (report) => ({ env: { OUNIT_OUTPUT_JUNIT_FILE: `"${report}"`, OUNIT_RUNNER: 'sequential' } }),
  read: ({ written }) => readOunit(written),
});
