import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseJob } from '../../../ecosystems/javascript/install/job.ts';
import { runInstallScripts } from '../../../ecosystems/javascript/install/scripts.ts';
import { useFolders } from '../../support/folders.ts';
import { JEST_PACKAGE, planOf, projectOf } from '../../support/projects.ts';

const { newFolder } = useFolders();
const MANIFEST = { ...JEST_PACKAGE, optionalDependencies: { tunnel: '1' } };

test.each([
  [[], false],
  [['add tunnel'], true],
])('with the repairs %j, an optional package stays though its install script fails: %s', async (repairs, stays) => {
  const { recipe } = await planOf(projectOf({ 'package.json': MANIFEST }), repairs);
  const options = recipe.dependencies.install.flatMap(({ run }) => run.match(/--(manager|node|keep)=\w+/g) ?? []);
  const folder = newFolder();
  const installed = join(folder, 'node_modules/tunnel');
  mkdirSync(installed, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify(MANIFEST));
  writeFileSync(join(installed, 'package.json'), JSON.stringify({ name: 'tunnel', scripts: { install: 'exit 1' } }));
  expect(await runInstallScripts([folder], parseJob(options), {})).toBe(true);
  expect(existsSync(installed)).toBe(stays);
});
