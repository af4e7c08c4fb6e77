import { posix } from 'node:path';
import { WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { readText } from '../../core/util/tree.ts';
import { step, testCommand } from '../shared/plan.ts';
import { buildFolder, fromConda, ninjaStep, type BuildSystem } from './build-system.ts';
import { BUILD_FILES } from './files.ts';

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
    const wraps = repairs.includes('system-dependencies') ? ['--wrap-mode=nodownload'] : [];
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
    return {
      ...(repairs.includes('newer-build-system') ? fromConda('meson=1.9') : { systemPackages: ['meson'] }),
      prepare: [step(shellWords(...setUp), root), ninjaStep(setting, fromBuildFolder, ['all', 'meson-test-prereq'])],
      build: [step(`ninja -C ${folder} build.ninja`, root)],
      tests: [testCommand('meson', ['meson', 'test', '-C', folder], { cwd: root, env: ci?.env ?? {} })],
      evidence:
        options.length > 0 ? [{ choice: 'options', value: options.join(' '), source: "Meson's options file" }] : [],
    };
  },
};
