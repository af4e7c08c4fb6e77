import { unique } from '../../../core/util/text.ts';
import type { InlineTests } from '../../../grader/language-support.ts';
import { files } from '../files.ts';
import { withInlineTests } from '../inline-tests.ts';
import { filesAbove, isInTestModule, moduleFilesOf } from '../test-modules.ts';

export const rustInlineTests: InlineTests = {
  files: files.inlineTestFiles,
  withTestsOf: withInlineTests,
  testOnlyAmong(paths, read) {
    const modules = unique(paths.flatMap(filesAbove)).flatMap((path) => moduleFilesOf(path, read(path) ?? ''));
    return paths.filter((path) => isInTestModule(path, modules));
  },
};
