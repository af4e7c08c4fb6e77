runsIn: { example: busted }
version: echo busted $(busted --version)
files:
  spec/numbers_spec.lua: |
    it('passes', function() assert.equal(4, 2 + 2) end)
    it('fails', function() assert.equal(5, 2 + 2) end)
    pending('is skipped')
    describe('twice', function()
      for n = 2, 3 do
        it('of ' .. n, function() assert.equal(n * 2, n + 2) end)
      end
    end)
  spec/broken_spec.lua: |
    require('not_there')
expected:
  spec/broken_spec.lua: unloaded
  spec/numbers_spec.lua: clean
  spec/numbers_spec.lua > passes: pass
  spec/numbers_spec.lua > fails: fail
  spec/numbers_spec.lua > is skipped: skip
  spec/numbers_spec.lua > twice > of 2: pass
  spec/numbers_spec.lua > twice > of 3: fail
