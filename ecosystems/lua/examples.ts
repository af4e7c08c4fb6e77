import { doubling, each, withUnloaded, type Example } from '../shared/example.ts';

function example(folder: string, files: Example['files'], head = ''): Example {
  const usual = doubling({
    language: 'lua',
    files,
    source: {
      path: `${folder}/numbers.lua`,
      text: (body) => `${head}return { twice = function(n) return ${body} end }\n`,
    },
    tests: {
      path: 'spec/numbers_spec.lua',
      text: (numbers) => `describe('twice', function()
${each(numbers, (n) => `  it('of "${n}" ✓', function() assert.equal(${2 * n}, require('numbers').twice(${n})) end)`)}
  pending('of words')
end)
`,
    },
    id: (n) => `twice > of "${n}" ✓`,
  });
  const added = {
    [`${folder}/added.lua`]: 'return true\n',
    'spec/added_spec.lua': "local added = require('added')\nit('is there', function() assert(added) end)\n",
  };
  return withUnloaded(usual, added, 'spec/added_spec.lua > is there');
}

export const EXAMPLES: Record<string, Example> = {
  busted: example(
    'src',
    { 'numbers-dev-1.rockspec': 'package = "numbers"\ndependencies = { "lua >= 5.1", "lpeg ~> 1.0" }\n' },
    "require('lpeg')\n",
  ),
  neovim: example('lua', {}, 'vim.api.nvim_get_current_buf()\n'),
};
