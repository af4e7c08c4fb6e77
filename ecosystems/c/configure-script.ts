import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { captures } from '../../core/util/text.ts';
import { fileIn, readText } from '../../core/util/tree.ts';
import { step } from '../shared/plan.ts';
import { QUICK_TO_COMPILE, type BuildSystem } from './build-system.ts';
import { BUILD_FILES } from './files.ts';
import { interpreterOf } from './harness/interpreters.ts';
import { planMake } from './make.ts';

/** A script of the project's own, which writes the Makefile or the settings that it includes. */
export const configureScript: BuildSystem = {
  name: 'its own configure script',
  files: BUILD_FILES.configure,
  inCi: /^[Cc]onfigure(\.sh|\.py)?$/,
  async plan(setting) {
    const { project, root } = setting;
    const source = fileIn(project.base, root, BUILD_FILES.configure);
    if (!source || fileIn(project.base, root, BUILD_FILES.autotools)) return undefined;
    const text = (await readText(project.base, source)) ?? '';
    // A script that only calls CMake adds nothing to calling it directly.
    const isWrapper = /\bcmake\b/.test(text) && fileIn(project.base, root, BUILD_FILES.cmake);
    const tests = isWrapper ? undefined : await planMake(setting, true);
    if (!tests) return undefined;

    const options = captures(text, /(--(?:(?:enable|with)-(?:unit-?)?tests?|disable-(?:docs?|werror)))(?![\w-])/g);
    const { argv, packages } = interpreterOf(source, text);
    const call = shellWords(...argv, `./${posix.basename(source)}`, ...options);
    return {
      ...tests,
      systemPackages: [...packages, ...(tests.systemPackages ?? [])],
      prepare: [step(`${QUICK_TO_COMPILE.join(' ')} ${call}`, root), ...(tests.prepare ?? [])],
      evidence: [{ choice: 'options', value: options.join(' ') || 'none', source }, ...tests.evidence],
    };
  },
};
