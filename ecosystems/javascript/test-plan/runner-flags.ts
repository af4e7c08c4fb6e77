// What the plan and the grader must know of each runner's command line.

interface Flags {
  /** Flags that take the next word as their value. */
  valued: string;
  /** Flags that take every word up to the next flag. */
  lists?: string;
  /** Flags that the grader decides: bail, watch, coverage, reporters, workers, snapshots and what counts as changed. */
  managed: string;
}

const FLAGS = {
  jest: {
    valued: `-c --config --env --testEnvironment --rootDir -t --testNamePattern --testRegex --testTimeout --preset
      --testRunner --runner --setupTestFrameworkScriptFile --globalSetup --globalTeardown --cacheDirectory --transform
      --moduleNameMapper --globals --testURL --timers --resolver --maxConcurrency --seed --testSequencer --filter
      --testEnvironmentOptions --testPathPattern -w --maxWorkers --outputFile --coverageDirectory --coverageProvider
      --coverageThreshold --collectCoverageFrom --testResultsProcessor --changedSince --shard --workerIdleMemoryLimit`,
    lists: `--projects --selectProjects --ignoreProjects --roots --testMatch --testPathIgnorePatterns --setupFiles
      --setupFilesAfterEnv --modulePaths --modulePathIgnorePatterns --transformIgnorePatterns --testPathPatterns
      --moduleFileExtensions --reporters --coverageReporters --coveragePathIgnorePatterns`,
    managed: `-b --bail --watch --watchAll --coverage* --collectCoverage* --reporters --json --outputFile -w --maxWorkers
      -i --runInBand --testResultsProcessor -u --updateSnapshot -o --onlyChanged --changedSince --lastCommit -f
      --onlyFailures --shard --ci --colors --color --notify --passWithNoTests --randomize --workerIdleMemoryLimit`,
  },
  vitest: {
    valued: `-c --config -r --root --dir --mode --environment --pool --project --workspace -t --testNamePattern --exclude
      --testTimeout --test-timeout --hookTimeout --retry --configLoader --reporter --outputFile --bail --shard
      --maxWorkers --max-workers --minWorkers --min-workers --coverage.reporter --coverage.provider --coverage.include`,
    managed: `--bail -w --watch --run --coverage* --reporter --outputFile* -u --update --changed --ui --open --shard
      --passWithNoTests --color`,
  },
  mocha: {
    valued: `-r --require -u --ui -t --timeout --timeouts -s --slow -g --grep -f --fgrep --compilers --opts --config
      --package --file --ignore --exclude --extension --globals --global --retries --loader --experimental-loader
      --import -n --node-option --spec --conditions --project -R --reporter -O --reporter-option --reporter-options -j
      --jobs --watch-files --watch-ignore --watch-extensions`,
    managed: `-b --bail -w --watch* -R --reporter* -O --parallel -j --jobs -c --colors --color -G --growl --forbid-pending`,
  },
  'node-test': {
    valued: `-r --require --import --loader --experimental-loader -C --conditions --env-file --tsconfig --test-timeout
      --test-name-pattern --test-skip-pattern --test-reporter --test-reporter-destination --test-concurrency
      --test-shard --test-coverage-include --test-coverage-exclude`,
    managed: `--watch* --test-reporter* --experimental-test-coverage --test-coverage* --test-concurrency --test-shard
      --test-update-snapshots --test-force-exit`,
  },
  ava: {
    valued: '--config -m --match -T --timeout --node-arguments -r --require -c --concurrency',
    managed: '--fail-fast -w --watch -t --tap -v --verbose -u --update-snapshots -c --concurrency --color',
  },
  tap: {
    valued: `-t --timeout -g --grep --node-arg --test-arg --test-env --rcfile --before --after --test-regex --test-ignore
      -R --reporter -j --jobs -o --output-file --coverage-report --coverage-map -M --nyc-arg --branches --functions
      --lines --statements`,
    managed: `-b --bail -w --watch -R* --reporter* -j* -J --jobs* -o --output-file --cov --coverage* --check-coverage -M
      --100 --nyc-arg --branches --functions --lines --statements --snapshot -n --changed -c --color --show-full-coverage`,
  },
  tape: { valued: '-r --require -i --ignore --ignore-pattern --import --loader', managed: '' },
} satisfies Record<string, Flags>;

export type JavaScriptRunner = keyof typeof FLAGS;

function isListed(flag: string, list = ''): boolean {
  return list
    .split(/\s+/)
    .some((entry) => (entry.endsWith('*') ? flag.startsWith(entry.slice(0, -1)) : flag === entry));
}

/** Groups each flag with its values. Every other word stands alone. */
function groupWords(runner: JavaScriptRunner, words: string[]): string[][] {
  const flags: Flags = FLAGS[runner];
  const groups: string[][] = [];
  for (const word of words) {
    const group = groups.at(-1) ?? [];
    const [flag = ''] = group;
    const isOpen = group.length === 1 && flag.startsWith('-') && !flag.includes('=');
    const takesIt =
      (isOpen && (isListed(flag, flags.valued) || /^(true|false|\d+)$/.test(word))) || isListed(flag, flags.lists);
    if (flag.startsWith('-') && takesIt && !word.startsWith('-')) group.push(word);
    else groups.push([word]);
  }
  return groups;
}

function unmanagedGroups(runner: JavaScriptRunner, words: string[]): string[][] {
  return groupWords(runner, words).filter(([word = '']) => {
    const flag = word.replace(/=.*/s, '').replace(/^--no-/, '--');
    return !flag.startsWith('-') || !isListed(flag, FLAGS[runner].managed);
  });
}

export function withoutManagedFlags(runner: JavaScriptRunner, argv: string[]): string[] {
  return unmanagedGroups(runner, argv).flat();
}

/** Sorts a runner's arguments into the options to keep and the files, folders or patterns to run. */
export function splitArguments(runner: JavaScriptRunner, words: string[]): { options: string[]; targets: string[] } {
  const groups = unmanagedGroups(runner, words).filter(([word]) => word !== '--');
  return {
    options: groups.filter(([word]) => word?.startsWith('-')).flat(),
    targets: groups.filter(([word]) => !word?.startsWith('-')).flat(),
  };
}
