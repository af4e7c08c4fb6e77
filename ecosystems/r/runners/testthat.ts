import { scripted } from '../../shared/runners/scripted.ts';

export const testthat = scripted({ script: 'testthat_tests.R', patterns: ['tests/testthat/test*.{R,r}'] });
