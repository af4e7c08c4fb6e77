import { expect, test } from 'vitest';
import { planOf, projectOf } from '../../support/projects.ts';

test('a suite that the library publishes gets the features of the tests that call it', async () => {
  const files = {
    'Cargo.toml': '[package]\nname = "store"\nversion = "1.0.0"\n[features]\ndisk = []\nremote = []\n',
    'src/lib.rs': 'pub mod tests;\n',
    'src/tests/mod.rs': 'pub fn all() {}\n',
    'tests/disk.rs': '#[cfg(feature = "disk")]\n#[test]\nfn all() { store::tests::all() }\n',
    'tests/remote.rs': '#[cfg(feature = "remote")]\n#[test]\nfn connects() {}\n',
  };
  const { recipe } = await planOf(projectOf(files, { testFiles: ['src/tests/mod.rs'], fixFiles: ['src/lib.rs'] }));
  expect(recipe.tests[0]?.argv.filter((word) => word.startsWith('--features'))).toEqual(['--features=disk']);
});
