import { scripted } from '../../shared/runners/scripted.ts';

const NOT_TESTS = ['!**/{fixtures,vendor}/**', '!**/test_helper*.rb'];

export const rspec = scripted({ script: 'rspec_tests.rb', patterns: ['**/*_spec.rb', ...NOT_TESTS] });

export const minitest = scripted({
  script: 'minitest_tests.rb',
  patterns: ['**/{test_*,*_test,*_spec}.rb', ...NOT_TESTS],
});

export const testUnit = scripted({
  script: 'test_unit_tests.rb',
  patterns: ['**/{test_*,tc_*,*_test}.rb', ...NOT_TESTS],
});
