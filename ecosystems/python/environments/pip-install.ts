import { posix } from 'node:path';
import { optionValues } from '../../shared/ci/test-call.ts';

/** The word after one of these options is no package. */
const TAKES_A_VALUE =
  /^(-[rceiftp]|--(requirement|constraint|editable|(extra-)?index-url|find-links|target|prefix|python|(no|only)-binary|upgrade-strategy|group|cache-dir|progress-bar|timeout|retries|resolution|use-\w+))$/;
/** The image has its own. */
const INSTALLER = /^(pip|setuptools|wheel|virtualenv|build|uv|poetry|pipenv|pipx|pdm|hatch|flit)(?![\w.])/i;

/** The arguments of `pip install` as the lines of a requirements file. */
export function installedBy(words: readonly string[], cwd = '.'): string[] {
  const packages = words.filter(
    (word, i) => /^[a-z][^/$]*$/i.test(word) && !TAKES_A_VALUE.test(words[i - 1] ?? '') && !INSTALLER.test(word),
  );
  return [
    ...optionValues(words, '-r', '--requirement').map((path) => `-r ${posix.join(cwd, path)}`),
    ...words.flatMap((word) => /^(?:-e ?)?(\.\[.*)/.exec(word)?.[1] ?? []),
    ...packages.filter((word) => !/\.(txt|in)$/.test(word)),
  ];
}
