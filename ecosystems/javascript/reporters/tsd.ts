// Preloaded into tsd, whose output names only the files that have errors.
import { resolve } from 'node:path';
import { settings } from './events.ts';
import { intercept } from './intercept.ts';
import { onModuleLoad } from './modules.ts';
import { reportChecked } from './type-errors.ts';

if (settings) {
  onModuleLoad(/\/tsd\/dist\/lib\/compiler\.js$/, (compiler) =>
    intercept(compiler, 'getDiagnostics', (_, args, check) => {
      const context = args[0] as { cwd: string; testFiles: string[] };
      const diagnostics = check() as { fileName: string; severity: string }[];
      const errors = diagnostics.filter((diagnostic) => diagnostic.severity === 'error');
      reportChecked(
        context.testFiles.map((file) => resolve(context.cwd, file)),
        errors.map((error) => resolve(error.fileName)),
      );
      return diagnostics;
    }),
  );
}
