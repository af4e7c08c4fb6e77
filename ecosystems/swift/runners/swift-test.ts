import { basename, dirname } from 'node:path';
import { glob } from '../../../grader/paths.ts';
import { fromRoot, MAX_WORKERS, readReport, watch, type Runner } from '../../../grader/runner.ts';
import { readJunit } from '../../shared/readers/junit.ts';
import { bySwiftModule } from '../readers/swift-test.ts';

/** All of a package's tests are one program, so all run, whichever were asked for. */
export const swiftTest: Runner = {
  async run({ argv }, context) {
    const report = context.newReportPath();
    // XCTest writes its report only with --parallel, and only if the path is a word of its own.
    const options = ['--parallel', '--num-workers', String(MAX_WORKERS), '--xunit-output', `${report}.xml`];
    // Without --verbose, SwiftPM prints only what failed tests wrote, and so no skip.
    const { stdout, killedBy } = await watch(context, [...argv, ...options, '--verbose']);
    if (killedBy) return { files: [], complete: false };

    const cases = [`${report}.xml`, `${report}-swift-testing.xml`].flatMap((path) => readJunit(readReport(path)));
    const sources = glob(['Tests/**/*.swift'], context.cwd);
    const modules = new Map(sources.map((path) => /^.*\/Tests\/[^/]+/.exec(path)?.[0] ?? dirname(path)).map(named));
    const files = bySwiftModule(cases, modules, stdout).map((file) => {
      const path = modules.has(file.path) ? fromRoot(context, modules.get(file.path) ?? '') : file.path;
      return { ...file, path, sources: [path] };
    });
    return { files, complete: true };
  },
};

/** A module is named after its folder, with only what an identifier may hold. */
const named = (folder: string) => [basename(folder).replace(/\W/g, '_'), folder] as const;
