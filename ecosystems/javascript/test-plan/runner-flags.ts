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
      --import -n --node-option --spec --conditions --env-file --project -R --reporter -O --reporter-option --reporter-options -j
      --jobs --watch-files --watch-ignore --watch-extensions`,
    managed: `-b --bail -w --watch* -R* --reporter* -O -p --parallel -j --jobs -c --colors --color -G --growl --forbid-pending`,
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
  // With those of jasmine-node. Jasmine's own take their values after `=`.
  jasmine: {
    valued: '-m --match --output --test-dir --requireJsSetup',
    lists: '--config --watch',
    managed: `--fail-fast --stop-on-failure --random --seed --parallel --reporter --color --junitreport --output
      --teamcity --autotest --watch --growl`,
  },
  lab: {
    valued: `-a --assert -M --context-timeout -p --default-plan-threshold -e --environment -I --globals --ignore -g --grep
      -i --id -n --linter --lint-options -o --output -P --pattern -r --reporter --require --req -R --retries --seed -t
      --threshold -m --timeout -T --transform --types-test --coverage-path --coverage-exclude --coverage-pattern`,
    managed: `--bail -c --coverage* -t --threshold -L --lint* -n -o --output -r --reporter --shuffle --seed -Y --types
      --types-test -C --colors`,
  },
  uvu: { valued: '-i --ignore -r --require -C --cwd', managed: '-b --bail -c --color' },
  qunit: {
    valued: '-f --filter -m --module -r --reporter --require --seed',
    managed: '-r --reporter --seed -w --watch',
  },
  vows: { valued: '-m -r', managed: '-w --watch -i --isolate --shuffle --cover-* --json --xunit --supress-stdout' },
  nodeunit: { valued: '--config --reporter --output -t -f', managed: '--reporter --output' },
  borp: {
    valued:
      '-p --pattern -c --concurrency -t --timeout -X --coverage-exclude -i --ignore -P --post-compile -r --reporter',
    managed: `-w --watch -c --concurrency -C --coverage* -X --check-coverage -r --reporter --lines --branches --functions
      --statements`,
  },
  // With those of `ng test`.
  karma: {
    valued: `--browsers --reporters --port --log-level --grep --karma-config -c --configuration --project --include --main
      --ts-config`,
    managed: '--browsers --reporters --auto-watch --code-coverage --colors',
  },
  bun: {
    valued: `--timeout -t --test-name-pattern -r --preload -c --config --env-file --conditions --tsconfig-override
      --reporter --reporter-outfile --coverage-reporter --coverage-dir`,
    managed: '--bail --watch -u --update-snapshots --coverage* --reporter* --dots --randomize --seed --rerun-each',
  },
  deno: {
    valued: '-c --config --import-map --filter --reporter --junit-path',
    managed: '--fail-fast --watch* --coverage* --reporter --junit-path --shuffle --parallel --doc',
  },
  tsd: { valued: '-t --typings -f --files', managed: '' },
  tsc: {
    valued: `-p --project -t --target -m --module --moduleResolution --lib --jsx --types --typeRoots --outDir --rootDir
      --baseUrl`,
    managed: '-w --watch --pretty',
  },
} satisfies Record<string, Flags>;

export type JavaScriptRunner = keyof typeof FLAGS;

/** Programs that run a script as Node does. */
export const INTERPRETERS = ['node', 'babel-node', 'ts-node', 'tsx', 'tsm', 'esno', 'esr'];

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
  // In `node -r ts-node/register SCRIPT`, the flags before the script are the interpreter's.
  const groups = runner !== 'node-test' && INTERPRETERS.includes(argv[0] ?? '') ? groupWords('node-test', argv) : [];
  const script = groups.findIndex(([word], index) => index > 0 && !word?.startsWith('-'));
  const launcher = groups.slice(0, script < 0 ? undefined : script).flat();
  return [...launcher, ...unmanagedGroups(runner, argv.slice(launcher.length)).flat()];
}

/** The values that any of these flags is given, as `--flag value` or `--flag=value`. */
export function valuesOf(argv: string[], flags: string[]): string[] {
  return argv.flatMap((word, index) => {
    const [, flag = word, value] = /^(-[^=]+)=(.*)$/s.exec(word) ?? [];
    return flags.includes(flag) ? (value ?? argv[index + 1] ?? []) : [];
  });
}

/** Sorts a runner's arguments into the options to keep and the files, folders or patterns to run. */
export function splitArguments(runner: JavaScriptRunner, words: string[]): { options: string[]; targets: string[] } {
  const groups = unmanagedGroups(runner, words).filter(([word]) => word !== '--');
  return {
    options: groups.filter(([word]) => word?.startsWith('-')).flat(),
    targets: groups.filter(([word]) => !word?.startsWith('-')).flat(),
  };
}
