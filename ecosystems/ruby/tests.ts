// Which runners a gem's tests use, and how Ruby is started for each.
import type { TestCommand } from '../../core/image/recipe.ts';
import { captures, unique } from '../../core/util/text.ts';
import { readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import type { Package } from '../shared/package.ts';
import { testCommand } from '../shared/plan.ts';
import { files } from './files.ts';
import type { Manifests } from './gems.ts';

/** Minitest also reads files named `_spec.rb`, so `spec/` is RSpec's only if the project uses RSpec. */
export async function testCommands(project: Project, pack: Package, { gems }: Manifests): Promise<TestCommand[]> {
  const { merged } = project;
  const uses = (pattern: RegExp) => gems.some(({ name }) => pattern.test(name));
  const hasRuby = (folder: string) =>
    merged.paths.some((path) => path.startsWith(pack.at(`${folder}/`)) && path.endsWith('.rb'));
  const usesRspec = uses(/^rspec/) || merged.paths.includes(pack.at('.rspec'));
  const usesTestUnit = (await touchesTestUnit(project)) || (uses(/^test-unit/) && !uses(/^minitest/));
  const usesMinitest = !usesTestUnit && (uses(/^minitest/) || !(usesRspec && hasRuby('spec')));
  const folders = {
    rspec: usesRspec ? ['spec'] : [],
    minitest: usesMinitest ? ['test', ...(usesRspec ? [] : ['spec'])] : [],
    'test-unit': usesTestUnit ? ['test'] : [],
  };

  const rakefile = (await readText(merged, pack.at('Rakefile'))) ?? '';
  const libs = captures(captures(rakefile, /\.libs\b(.*)/g).join(' '), /(\w[\w/-]*)/g).filter(hasRuby);
  const helpers = captures(captures(rakefile, /\.ruby_opts\b(.*)/g).join(' '), /["' ](-r\w[\w/-]*)/g);
  return files.runners.flatMap((runner) => {
    const targets = folders[runner].filter(hasRuby);
    const path = unique(['lib', ...targets, ...(runner === 'rspec' ? [] : libs)]).map((folder) => `-I${folder}`);
    // Minitest cannot be kept from running by itself once a helper has asked for that.
    const argv = ['bundle', 'exec', 'ruby', ...path, ...(runner === 'test-unit' ? helpers : [])];
    return targets.length > 0 ? [testCommand(runner, argv, { cwd: pack.folder, targets })] : [];
  });
}

/** Ruby comes with test-unit, so a project may use it without naming it. */
async function touchesTestUnit({ merged, testFiles }: Project): Promise<boolean> {
  const texts = await Promise.all(testFiles.map((path) => readText(merged, path)));
  return texts.some((text) => /< *Test::Unit::TestCase\b/.test(text ?? ''));
}
