runsIn: { example: rspec }
version: rspec --version | head -1
files:
  spec/numbers_spec.rb: |
    RSpec.describe 'Numbers' do
      it('passes') { expect(2 + 2).to eq(4) }
      it('fails') { expect(2 + 2).to eq(5) }
      xit('is skipped') {}

      describe 'twice' do
        [2, 3].each { |n| it("of #{n}") { expect(n + 2).to eq(n * 2) } }
      end
    end
  spec/broken_spec.rb: |
    require 'not_there'
expected:
  spec/broken_spec.rb: unloaded
  spec/numbers_spec.rb: clean
  spec/numbers_spec.rb > Numbers > passes: pass
  spec/numbers_spec.rb > Numbers > fails: fail
  spec/numbers_spec.rb > Numbers > is skipped: skip
  spec/numbers_spec.rb > Numbers > twice > of 2: pass
  spec/numbers_spec.rb > Numbers > twice > of 3: fail
