import { expect, test } from 'vitest';
import { treeOf } from '../../core/util/tree.ts';
import { files } from '../../ecosystems/ruby/files.ts';
import { readManifests } from '../../ecosystems/ruby/gems.ts';
import { ruby } from '../../ecosystems/ruby/index.ts';
import { planOf, projectOf, stagedText } from '../support/projects.ts';

const GEMFILE = "source 'https://rubygems.org'\ngemspec\ngem 'rspec', '~> 3.0'\n";

function project(base: Record<string, string> = {}, fix: Record<string, string> = {}) {
  const usual = { Gemfile: GEMFILE, 'x.gemspec': "s.name = 'numbers'", 'lib/numbers.rb': '', 'spec/a_spec.rb': '' };
  return projectOf({ ...usual, ...base }, { fix, testFiles: ['spec/a_spec.rb'], fixFiles: ['lib/numbers.rb'] });
}

test('manifests are read as text, and what they compute is left out', async () => {
  const gemspec = `spec.name = "numbers"
spec.required_ruby_version = Gem::Requirement.new(">= 2.7.0")
spec.add_runtime_dependency(%q<rack>, [">= 2", "< 4"])
spec.add_development_dependency 'rspec', '>= 2' # '~> 9'
`;
  const Gemfile = `${GEMFILE}# gem 'commented'
gem "fork", github: "someone/fork"
gem "rails", "~> #{ENV['RAILS']}"
gem "$(touch x)"
gem "json", "1'; system 'x"
gem 'numbers'
`;
  expect(await readManifests(treeOf({ Gemfile, 'x.gemspec': gemspec }), '.')).toEqual({
    own: 'numbers',
    leastRuby: '2.7',
    hasSource: true,
    gems: [
      { name: 'json', constraints: ['1'] },
      { name: 'rack', constraints: ['>= 2', '< 4'] },
      { name: 'rails', constraints: [] },
      { name: 'rspec', constraints: ['~> 3.0'] },
    ],
  });
});

test("Debian's gems come first, and Bundler fetches for a lockfile, a newer Ruby or a repair", async () => {
  const first = await planOf(project());
  expect(first.recipe.registry).toBeUndefined();
  expect(stagedText(first, 'Gemfile')).toBe("gem 'rspec', '~> 3.0'\n");
  for (const { recipe } of [
    await planOf(project(), ['from-registry']),
    await planOf(project({ 'Gemfile.lock': '' })),
    await planOf(project({ Gemfile: `${GEMFILE}ruby '3.3.0'` })),
  ]) {
    expect(recipe).toMatchObject({ toolchain: { version: '3.3' }, registry: expect.stringContaining('rubygems') });
  }
});

test("a gem that the fix adds is installed, and a release of the project's own is removed", async () => {
  const adding = project({}, { Gemfile: `${GEMFILE}gem 'rack', '~> 3.0'\n` });
  const fromDebian = await planOf(adding);
  expect(fromDebian.flags).toEqual(['fix-adds-dependencies']);
  expect(fromDebian.recipe.dependencies.install[0]?.run).toMatch(/ruby-rack .*--purge .* ruby-numbers$/);
  const { recipe } = await planOf(adding, ['from-registry']);
  expect(recipe.prepare[0]?.run).toMatch(/^gem install .* rack --version '~> 3.0' && .* rm -rf .*\/numbers-\[0-9\]\*$/);

  const [own] = await ruby.ownPackages!(adding);
  expect('/opt/toolchain/lib/ruby/gems/3.3.0/gems/numbers-2.0.0/lib').toMatch(new RegExp(`${own!.place}$`));
});

test.each([
  ["gem 'rspec'", ['rspec spec']],
  ["gem 'minitest'", ['minitest test spec']],
  ["gem 'test-unit'", ['test-unit test']],
  ["gem 'rspec'\ngem 'minitest'", ['rspec spec', 'minitest test']],
])('with %j, the tests are run by %j', async (Gemfile, expected) => {
  const { recipe } = await planOf(project({ Gemfile, 'test/b_test.rb': '' }));
  expect(recipe.tests.map(({ runner, targets }) => [runner, ...targets].join(' '))).toEqual(expected);
});

test('test-unit is known by a touched test, and gets the load path and helper that the Rakefile gives', async () => {
  const base = {
    Gemfile: "gem 'minitest'",
    Rakefile: "t.libs << 'test/lib' << 'gone'\nt.ruby_opts = ['-w', '-rhelper']\n",
    'test/lib/helper.rb': '',
    'test/test_a.rb': 'class A < Test::Unit::TestCase; end',
  };
  const { recipe } = await planOf(projectOf(base, { testFiles: ['test/test_a.rb'], fixFiles: ['lib/a.rb'] }));
  expect(recipe.tests).toMatchObject([
    { runner: 'test-unit', argv: ['bundle', 'exec', 'ruby', '-Ilib', '-Itest', '-Itest/lib', '-rhelper'] },
  ]);
});

test("a solution cannot put a file in a runner's place, unless the project is a part of that runner", () => {
  expect(files.shadowsRunner('lib/rspec/core.rb', new Set(['lib/numbers.rb']))).toBe(true);
  expect(files.shadowsRunner('lib/rspec/its/new.rb', new Set(['lib/rspec/its.rb']))).toBe(false);
});
