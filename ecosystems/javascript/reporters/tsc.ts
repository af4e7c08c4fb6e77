// Run in place of `tsc`, with its arguments. After one syntax error anywhere, tsc itself would check no types at all.
import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type TypeScript from 'typescript';
import { settings } from './events.ts';
import { reportChecked } from './type-errors.ts';

type Project = Pick<TypeScript.ParsedCommandLine, 'fileNames' | 'options' | 'errors' | 'projectReferences'>;

function projectOf(ts: typeof TypeScript, args: string[]): Project {
  const call = ts.parseCommandLine(args);
  if (call.fileNames.length > 0) return call;
  const given = call.options.project ?? ts.findConfigFile(process.cwd(), (path) => ts.sys.fileExists(path)) ?? '.';
  const path = resolve(statSync(given).isDirectory() ? join(given, 'tsconfig.json') : given);
  const read = ts.readConfigFile(path, (name) => ts.sys.readFile(name));
  if (read.error) return { fileNames: [], options: {}, errors: [read.error] };
  return ts.parseJsonConfigFileContent(read.config, ts.sys, dirname(path), call.options, path);
}

function check(library: string): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the project's own TypeScript, found at run time
  const ts = require(library) as typeof TypeScript;
  const print = (error: TypeScript.Diagnostic) =>
    console.log(
      `${error.file?.fileName ?? 'tsc'}: TS${error.code}: ${ts.flattenDiagnosticMessageText(error.messageText, '\n')}`,
    );
  const project = projectOf(ts, process.argv.slice(2));
  project.errors.forEach(print);
  if (project.errors.length > 0) process.exit(1);

  const program = project.projectReferences
    ? ts.createProgram({
        rootNames: project.fileNames,
        options: project.options,
        projectReferences: project.projectReferences,
      })
    : ts.createProgram(project.fileNames, project.options);
  const sources = program
    .getSourceFiles()
    .filter((source) => resolve(source.fileName).indexOf('/node_modules/') === -1);
  const failing = sources.filter((source) => {
    const errors = ([] as TypeScript.Diagnostic[]).concat(
      program.getSyntacticDiagnostics(source),
      program.getSemanticDiagnostics(source),
    );
    errors.forEach(print);
    return errors.length > 0;
  });
  const pathOf = (source: TypeScript.SourceFile) => resolve(source.fileName);
  reportChecked(sources.map(pathOf), failing.map(pathOf));
}

if (settings?.library) check(settings.library);
