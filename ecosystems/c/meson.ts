import { posix } from 'node:path';
import { WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { readText } from '../../core/util/tree.ts';
import { step, testCommand } from '../shared/plan.ts';
import { mesonNeeds, orListing } from './build-needs.ts';
import { buildFolder, builtTests, fromConda, JOBS, ninjaStep, type BuildSystem } from './build-system.ts';
import { BUILD_FILES } from './files.ts';
import { chooseHarness } from './harness/index.ts';
import { SYSTEM_DEPENDENCIES } from './stand-ins/index.ts';

const OPTION = /option\s*\(\s*'((?:[\w-]*[-_])?(?:unit[-_]?)?test(?:s|ing)?)'[^)]*?type\s*:\s*'(boolean|feature)'/g;

export const meson: BuildSystem = {
  name: 'Meson',
  files: BUILD_FILES.meson,
  inCi: /^meson$/,
  async plan(setting) {
    const { project, root, ci, repairs } = setting;
    const sources = ['meson.options', 'meson_options.txt'].map((name) => posix.join(root, name));
    const text = (await Promise.all(sources.map((path) => readText(project.base, path)))).join('\n');
    const options = [...text.matchAll(OPTION)]
      .filter(([, name = '']) => !/install|fuzz|slow|no[-_]|disable|skip/.test(name))
      .map(([, name = '', type]) => `-D${name}=${type === 'feature' ? 'enabled' : 'true'}`);
    const folder = buildFolder(setting);
    const lists = project.base.paths.filter(
      (path) => /(^|\/)meson\.build$/.test(path) && !path.includes('subprojects/'),
    );
    const needs = mesonNeeds(
      (await Promise.all(lists.slice(0, 100).map((path) => readText(project.base, path)))).join('\n'),
    );
    const harness = await chooseHarness(setting, posix.join(root, folder), /meson\.build$/);
    const wraps = repairs.includes(SYSTEM_DEPENDENCIES) ? ['--wrap-mode=nodownload'] : [];
    const setUp = [
      'meson',
      'setup',
      folder,
      '-Ddebug=false',
      '-Doptimization=0',
      '-Dwerror=false',
      ...wraps,
      ...options,
    ];
    const fromBuildFolder = (path: string) => posix.relative(posix.join(WORKDIR, root, folder), path);
    const isNewer = repairs.includes('newer-build-system');
    const command = testCommand('meson', ['meson', 'test', '-C', folder], {
      cwd: root,
      env: ci?.env ?? {},
      targets: builtTests(setting),
    });
    return {
      ...(isNewer && fromConda('meson=1.9')),
      systemPackages: [...(isNewer ? [] : ['meson']), ...(harness?.systemPackages ?? [])],
      prepare: [
        step(orListing(shellWords(...setUp), needs, project), root),
        ...(harness ? [] : [ninjaStep(setting, fromBuildFolder, ['all', 'meson-test-prereq'])]),
      ],
      build: [step(`ninja -C ${folder} ${harness ? JOBS : 'build.ninja'}`, root)],
      tests: harness?.tests ?? [command],
      evidence: [
        ...(options.length > 0
          ? [{ choice: 'options', value: options.join(' '), source: "Meson's options file" }]
          : []),
        ...(harness?.evidence ?? []),
      ],
    };
  },
};
