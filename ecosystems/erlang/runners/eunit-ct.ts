import { scripted } from '../../shared/runners/scripted.ts';

export const eunitCt = scripted({
  script: 'erlang_tests.escript',
  patterns: ['{,apps/*/}test/**/*.erl', '!**/*_SUITE_data/**'],
  contains: /eunit\.hrl|^all\(\)/m,
});
