import { scripted } from '../../shared/runners/scripted.ts';

export const busted = scripted({
  script: 'busted_tests.lua',
  patterns: ['**/*_spec.lua', '!**/{fixtures,lua_modules}/**'],
});
