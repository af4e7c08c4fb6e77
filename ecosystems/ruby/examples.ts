// Neither Gemfile names a server, so both build without RubyGems: one from Debian's gems, and one from those of Ruby itself.
import { doubling, each, withUnloaded, type Example } from '../shared/example.ts';

const source = (body: string) => `module Numbers\n  def self.twice(n)\n    ${body}\n  end\nend\n`;
const ADDED = { 'lib/numbers/added.rb': 'ADDED = true\n' };

const GEMSPEC = {
  'numbers.gemspec': `Gem::Specification.new('numbers', '1.0.0') do |spec|
  spec.summary = 'Doubles numbers'
  spec.authors = ['Taskmill']
  spec.files = Dir['lib/**/*.rb']
end
`,
};

const rspec = doubling({
  language: 'ruby',
  files: {
    ...GEMSPEC,
    Gemfile: "gemspec\ngem 'rspec', '~> 3.0'\ngem 'rubocop'\n",
    '.rspec': '--require spec_helper --fail-fast --order random\n',
    'spec/spec_helper.rb': "require 'bundler/setup'\nrequire 'numbers'\n",
  },
  source: { path: 'lib/numbers.rb', text: source },
  tests: {
    path: 'spec/numbers_spec.rb',
    text: (numbers) => `RSpec.describe Numbers do
  describe '.twice' do
${each(numbers, (n) => `    it { expect(Numbers.twice(${n})).to eq(${2 * n}) }`)}
    it 'takes "words" ✓'
  end
end
`,
  },
  id: (n) => `Numbers > .twice > it { expect(Numbers.twice(${n})).to eq(${2 * n}) }`,
});

const minitest = doubling({
  language: 'ruby',
  files: {
    ...GEMSPEC,
    '.ruby-version': '3.3.6\n',
    Gemfile: "gemspec\ngem 'minitest'\n",
    'Gemfile.lock': `PATH
  remote: .
  specs:
    numbers (1.0.0)

GEM
  specs:
    minitest (5.20.0)

PLATFORMS
  ruby

DEPENDENCIES
  minitest
  numbers!
`,
    'test/test_helper.rb': "require 'minitest/autorun'\nrequire 'numbers'\n",
  },
  source: { path: 'lib/numbers.rb', text: source },
  tests: {
    path: 'test/test_numbers.rb',
    text: (numbers) => `require 'test_helper'

describe 'twice' do
  parallelize_me!
${each(numbers, (n) => `  it('of ${n}') { assert_equal ${2 * n}, Numbers.twice(${n}) }`)}
  it 'of words'
end
`,
  },
  id: (n) => `twice > of ${n}`,
});

export const EXAMPLES: Record<string, Example> = {
  rspec: withUnloaded(
    rspec,
    {
      ...ADDED,
      'spec/added_spec.rb':
        "require 'numbers/added'\nRSpec.describe('added') { it('is there') { expect(ADDED).to be } }\n",
    },
    'spec/added_spec.rb > added > is there',
  ),
  minitest: withUnloaded(
    minitest,
    {
      ...ADDED,
      'test/added_test.rb': `require 'test_helper'
require 'numbers/added'

class AddedTest < Minitest::Test
  def test_is_there
    assert ADDED
  end
end
`,
    },
    'test/added_test.rb > AddedTest > test_is_there',
  ),
};
