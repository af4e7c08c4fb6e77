import { resolve } from 'node:path';
import { expandTargets, isSelected } from '../../../grader/paths.ts';
import { fromRoot, MAX_WORKERS, readReport, type Runner } from '../../../grader/runner.ts';
import { readDartTest } from '../readers/dart-test.ts';

export const dartTest: Runner = {
  async run({ argv, targets }, context) {
    const found = expandTargets(targets.length > 0 ? targets : ['test'], context.cwd, ['**/*_test.dart']);
    const selected = found.filter((file) => isSelected(file, context.only));
    if (selected.length === 0) return { files: [], complete: true };
    const report = context.newReportPath();
    const options = ['--reporter=expanded', `--file-reporter=json:${report}`, `--concurrency=${MAX_WORKERS}`];
    await context.execute({ argv: [...argv, ...options, ...selected] });
    const { files, ended } = readDartTest(readReport(report));
    return {
      files: files.map((file) => ({ ...file, path: fromRoot(context, resolve(context.cwd, file.path)) })),
      complete: ended,
    };
  },
};
