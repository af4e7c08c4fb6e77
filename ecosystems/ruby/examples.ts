// No Gemfile names a server, so all build without RubyGems: from Debian's gems, or from those of Ruby itself.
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

// Its code is an extension in C that needs a library, and only its Rakefile says where the tests' helper is.
const testUnit = doubling({
  language: 'ruby',
  files: {
    ...GEMSPEC,
    Gemfile: "gemspec\ngem 'rake-compiler'\ngem 'test-unit'\n",
    Rakefile: "Rake::TestTask.new do |t|\n  t.libs << 'test/lib'\n  t.ruby_opts << '-rhelper'\nend\n",
    'ext/numbers/extconf.rb': "require 'mkmf'\nabort unless have_header('yaml.h')\ncreate_makefile('numbers/native')\n",
    'lib/numbers.rb': "require 'numbers/native'\n",
    'test/lib/helper.rb': "require 'test/unit'\nrequire 'numbers'\n",
  },
  source: {
    path: 'ext/numbers/native.c',
    text: (body) => `#include <ruby.h>
static VALUE twice(VALUE self, VALUE given) { int n = NUM2INT(given); return INT2NUM(${body}); }
void Init_native(void) { rb_define_module_function(rb_define_module("Numbers"), "twice", twice, 1); }
`,
  },
  tests: {
    path: 'test/test_numbers.rb',
    text: (numbers) => `class NumbersTest < Test::Unit::TestCase
${each(numbers, (n) => `  test('of ${n}') { assert_equal ${2 * n}, Numbers.twice(${n}) }`)}
end
`,
  },
  id: (n) => `NumbersTest > test: of ${n}`,
  repairs: ['repair install libyaml-dev, after missing-system-package'],
});

export const EXAMPLES: Record<string, Example> = {
  'test-unit': testUnit,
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
