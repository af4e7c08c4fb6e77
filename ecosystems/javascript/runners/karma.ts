import { join, relative } from 'node:path';
import { classifyPath } from '../../../core/domain/files/paths.ts';
import { runPastCrashes } from '../../../grader/event-runs.ts';
import { glob } from '../../../grader/paths.ts';
import { fromRoot, readReport, type Runner } from '../../../grader/runner.ts';
import type { KarmaSettings } from '../reporters/karma-protocol.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { declaresTests } from '../test-plan/test-source.ts';
import { CHROMIUM } from '../test-plan/tools.ts';
import { runWithHook } from './hooked.ts';

function testFilesIn(root: string): string[] {
  return glob(['**/*.{js,jsx,mjs,cjs,ts,tsx,coffee}'], root).filter(
    (file) => classifyPath(relative(root, file)) === 'test' && declaresTests(readReport(file)),
  );
}

/** The command is `karma start`, `ng test`, or a script that starts Karma's server. */
export const karma: Runner = {
  async run(command, context) {
    const argv = [...withoutManagedFlags('karma', command.argv), ...command.targets];
    const testFiles = testFilesIn(context.root);
    const browser = command.env.CHROME_BIN ?? CHROMIUM;
    // In CI, configurations ask for the keys of a browser service.
    const env = { CHROME_BIN: browser, PUPPETEER_EXECUTABLE_PATH: browser, CI: '', NG_CLI_ANALYTICS: 'false' };
    const report = await runPastCrashes(context, (selection) => {
      const settings: Partial<KarmaSettings> = { ...selection, testFiles };
      return runWithHook(context, 'karma.cjs', argv, settings, env);
    });
    // Tests whose file is not known are reported under the command's folder, and may come from any file in it.
    const folder = fromRoot(context, context.cwd);
    const files = report.files.map((file) =>
      join(context.root, file.path) === context.cwd ? { ...file, path: folder, sources: [folder] } : file,
    );
    return { ...report, files };
  },
};
