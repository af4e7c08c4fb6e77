// The lines that the install program prints and looks for. The diagnosis of a failed build reads them too.
const PREFIX = 'taskmill: ';

export const RUNNING = 'running ';
export const REGISTRY_FAILED = 'the registry failed: ';
export const NOT_BUILT = 'a package that the tests need did not build: ';

export const SCRIPT_FAILED =
  /ELIFECYCLE|npm (ERR!|error) command failed|^error .*: Command failed|YN0009|_IGNORED_BUILDS/m;

export function say(line: string): void {
  console.log(PREFIX + line);
}

/** The failures before the last run of the package manager have been dealt with. */
export function lastAttemptIn(log: string): string {
  return log.slice(log.lastIndexOf(`\n${PREFIX}${RUNNING}`) + 1);
}
