// Which packages of a repository are tested, beside those whose tests the pull request touches.
import { expect, test } from 'vitest';
import { describeScope } from '../../core/grading/scope.ts';
import { chooseEcosystem } from '../../ecosystems/index.ts';
import { withUnreached } from '../../ecosystems/shared/suite.ts';
import { planOf, projectOf, type ProjectFiles } from '../support/projects.ts';

const workspace: ProjectFiles = {
  'package.json': { workspaces: ['p/*'], scripts: { test: 'npm test --workspaces' } },
  'p/a/package.json': { name: 'a', scripts: { test: 'jest' } },
  'p/b/package.json': { name: 'b', scripts: { test: 'mocha' } },
};
const maven: ProjectFiles = {
  'pom.xml': '<project><modules><module>p/a</module><module>p/b</module></modules></project>',
  'p/a/pom.xml': '<project><artifactId>a</artifactId></project>',
  'p/b/pom.xml': '<project><artifactId>b</artifactId></project>',
};
const gradle: ProjectFiles = { 'settings.gradle': '', 'p/a/build.gradle': '', 'p/b/build.gradle': '' };

test.each([
  ['an npm workspace', workspace, 'test/x.js'],
  ['a Maven build', maven, 'src/test/java/XTest.java'],
  ['a Gradle build', gradle, 'src/test/java/XTest.java'],
])('all of %s is tested, and a recipe that tests less says what it leaves out', async (_what, files, path) => {
  const testFiles = [`p/a/${path}`];
  const project = projectOf({ ...files, [`p/a/${path}`]: '', [`p/b/${path}`]: '' }, { testFiles, fixFiles: [] });
  async function scopeWith(repairs: string[]): Promise<string> {
    const { recipe } = await planOf(project, repairs);
    const reached = recipe.tests.flatMap(({ cwd, targets }) => (targets.length > 0 ? targets : [cwd]));
    expect(reached.some((folder) => ['.', 'p/b'].includes(folder))).toBe(repairs.length === 0);
    return describeScope(withUnreached({ level: 'suite', only: null }, chooseEcosystem(project)!, project, recipe));
  }
  expect(await scopeWith([])).toBe('the whole suite');
  expect(await scopeWith(['touched-packages'])).toBe('all but p/b (other packages)');
});

test.each([
  [2, ['src/a.rs', 'src/b.rs'], 'the whole suite'],
  [50, ['src/a.rs'], 'all but src/b.rs (doctests) (distant)'],
])(
  'of a crate with %i doctests in another file, those that run and those that do not are named',
  async (count, targets, scope) => {
    const doctest = '/// ```\n/// assert!(true);\n/// ```\npub fn f() {}\n';
    const files = {
      'Cargo.toml': '[package]\nname = "a"\n',
      'src/lib.rs': '',
      'src/a.rs': doctest,
      'src/b.rs': doctest.repeat(count),
    };
    const project = projectOf(files, { testFiles: ['tests/a.rs'], fixFiles: ['src/a.rs'] });
    const { recipe } = await planOf(project);
    expect(recipe.tests.at(-1)).toMatchObject({ runner: 'cargo-doc', targets });
    expect(
      describeScope(withUnreached({ level: 'suite', only: null }, chooseEcosystem(project)!, project, recipe)),
    ).toBe(scope);
  },
);
