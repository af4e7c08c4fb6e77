import fc from 'fast-check';
import { expect, test } from 'vitest';
import { treeOf } from '../../../../core/util/tree.ts';
import { evaluate, mayRun } from '../../../../ecosystems/shared/ci/expressions.ts';
import { commandsOf, readJobs } from '../../../../ecosystems/shared/ci/jobs.ts';
import { cellsOf } from '../../../../ecosystems/shared/ci/matrix.ts';
import { readSetUp } from '../../../../ecosystems/shared/ci/set-up.ts';
import { findTestCall } from '../../../../ecosystems/shared/ci/test-call.ts';
import { versionsInCi } from '../../../../ecosystems/shared/ci/versions.ts';
import { declaredServices } from '../../../../ecosystems/shared/services/declared.ts';

type Files = Record<string, string>;

const CI = '.github/workflows/ci.yml';
const callIn = (files: Files) => findTestCall(treeOf(files), ({ words }) => words[0] === 'pytest');
const pythonsIn = async (files: Files) =>
  (await versionsInCi(treeOf(files), /^python(-version)?$/)).map(({ version }) => version);
const runs = (run: string) => ({ [CI]: JSON.stringify({ jobs: { test: { steps: [{ run }] } } }) });

test.each<[string, unknown]>([
  ["matrix.db.name == 'PG' && 'yes' || 'no'", 'yes'],
  ["matrix['absent'] || 'usual'", 'usual'],
  ["format('py{0}', matrix.python)", 'py3.10'],
  ['!contains(fromJSON(\'["3.9"]\'), matrix.python)', true],
  ["secrets.TOKEN && matrix.python == '2.7'", false],
  ["secrets.TOKEN || 'local'", 'local'],
  ["github.event_name == 'push'", undefined],
  ['job.services.db.ports[5432]', '5432'],
  ["fromJSON('{')", undefined],
])('the expression %s is %j', (expression, value) => {
  expect(evaluate(expression, { matrix: { python: '3.10', db: { name: 'pg' } } })).toBe(value);
});

test('a step runs unless its condition is known to be false', () => {
  const conditions = ['${{ matrix.slow }}', 'failure()', "github.ref == 'main'", 'always()'];
  expect(conditions.map((each) => mayRun(each, { matrix: { slow: 'false' } }))).toEqual([false, false, true, true]);
});

test('an included entry extends the cells that it fits, or is a cell itself', () => {
  const include = [{ extra: 'x' }, { a: '1', extra: 'y' }, { a: '3' }];
  expect(cellsOf({ a: ['1', '2'], b: ['p', 'q'], exclude: [{ b: 'q' }], include })).toEqual([
    { a: '1', b: 'p', extra: 'y' },
    { a: '2', b: 'p', extra: 'x' },
    { a: '3' },
  ]);
});

test('the best cell is on Linux, ordinary and without a database, and only its steps count', async () => {
  const workflow = `
jobs:
  test:
    runs-on: \${{ matrix.on.os }}
    strategy:
      matrix:
        include:
          - { on: { os: windows-2022 }, mark: a }
          - { on: { os: ubuntu-22.04 }, mark: b, experimental: true }
          - { on: { os: ubuntu-22.04 }, mark: c, db: mysql }
          - { on: { os: ubuntu-22.04 }, mark: d }
    env: { MARK: '\${{ matrix.mark }}', PORT: 5432 }
    steps:
      - { if: matrix.db, run: pytest --with-db }
      - run: echo "LATER=yes" >> "$GITHUB_ENV"
      - run: xvfb-run -a -s "-screen 0 1x1x8" pytest -k \${{ env.LATER }}`;
  const call = await callIn({ [CI]: workflow });
  expect(call?.words).toEqual(['pytest', '-k', 'yes']);
  expect(call?.env).toEqual({ MARK: 'd', PORT: '5432', LATER: 'yes' });
});

test('a reusable workflow and a composite action get their inputs', async () => {
  const files = {
    [CI]: 'jobs: { all: { uses: ./.github/workflows/a-shared.yml, with: { release: "3.11", folder: api } } }',
    '.github/workflows/a-shared.yml': `
on: { workflow_call: { inputs: { release: { default: '3.8' }, folder: {}, marks: { default: not slow } } } }
jobs:
  test:
    steps:
      - { uses: ./.github/actions/prepare, with: { which: '\${{ inputs.release }}' } }
      - { run: 'pytest -m "\${{ inputs.marks }}"', working-directory: '\${{ inputs.folder }}' }`,
    '.github/actions/prepare/action.yml': `
inputs: { which: {}, library: { default: libyaml-dev } }
runs:
  steps:
    - { uses: actions/setup-python@v5, with: { python-version: '\${{ inputs.which }}' } }
    - run: sudo apt-get install \${{ inputs.library }}`,
  };
  expect(await callIn(files)).toMatchObject({
    words: ['pytest', '-m', 'not slow'],
    cwd: 'api',
    systemPackages: ['libyaml-dev'],
  });
  expect(await pythonsIn(files)).toContain('3.11');
});

test.each([
  ['${{ github.workspace }}/installed/share/maps', false],
  ['/opt/maps', false],
  ['/usr/local/share/maps', false],
  ['${{ github.workspace }}/tests/maps', true],
  ['${{ github.workspace }}/build/maps', true],
  ['${{ github.workspace }}', true],
  ['/usr/share/maps', true],
  ['/api/maps', true],
])('a variable with the path %s is taken: %s', async (path, isTaken) => {
  const workflow = { jobs: { test: { env: { MAPS: path }, steps: [{ run: 'pytest' }] } } };
  const call = await callIn({ [CI]: JSON.stringify(workflow), 'tests/test_a.py': '' });
  expect(Object.keys(call!.env)).toEqual(isTaken ? ['MAPS'] : []);
});

test('scripts and Make targets are followed, with their folders and variables', async () => {
  const call = await callIn({
    ...runs('./ci/all.sh quick'),
    'ci/all.sh': '#!/bin/bash\nLOCAL=1\ncd "$(dirname "$0")/.."\n. ci/settings.sh\nmake -C server check KIND=$1\n',
    'ci/settings.sh': 'export MODE=strict\nexport NOW=$(date)\n',
    'server/Makefile':
      'RUN ?= pytest\nKIND = all\nOPTIONS := -q\nOPTIONS += -x\n\nlibraries:\n\tapt-get install libffi-dev\n\n' +
      'check: libraries ## Runs the tests\n\t@$(RUN) $(OPTIONS) \\\n\t  tests/$(KIND) $(shell echo $(KIND))\n',
  });
  expect(call).toMatchObject({
    words: ['pytest', '-q', '-x', 'tests/quick'],
    cwd: 'server',
    systemPackages: ['libffi-dev'],
  });
  expect(call?.env).toEqual({ MODE: 'strict', KIND: 'quick' });
});

test('a branch that cannot run, a here-document and a subshell leave nothing behind', () => {
  const run = `if [ "$DB" = mysql ]; then a; elif [[ $DB == pg ]]; then b; fi
cat <<'END' > file
c
END
(cd docs && d)
pushd lib; e; popd
f`;
  const commands = commandsOf({ run, env: { DB: 'pg' } }).map(({ program, cwd }) => `${program} in ${cwd}`);
  expect(commands).toEqual(['b in .', 'cat in .', 'd in docs', 'e in lib', 'f in .']);
});

const SYSTEMS: Record<string, Files> = {
  Travis: {
    '.travis.yml': `
env: { global: [{ secure: abc }] }
addons: { apt: { packages: [libffi-dev] } }
script: pytest -q
os: [osx]
jobs: { include: [{ os: linux, python: '3.9', env: MODE=fast }] }`,
  },
  CircleCI: {
    '.circleci/config.yml': `
orbs: { python: circleci/python@2.1 }
executors:
  usual: { parameters: { tag: {} }, docker: [{ image: 'cimg/python:<< parameters.tag >>', environment: { MODE: fast } }] }
commands:
  check:
    parameters: { options: { default: -q }, isLoud: { default: false } }
    steps:
      - run: sudo apt install libffi-dev
      - when: { condition: << parameters.isLoud >>, steps: [run: pytest -v] }
      - run: { command: pytest << parameters.options >> }
jobs:
  test: { parameters: { release: {} }, executor: { name: usual, tag: << parameters.release >> }, steps: [checkout, check] }
workflows: { all: { jobs: [test: { matrix: { parameters: { release: ['3.9'] } } }] } }`,
  },
  "CircleCI's first format": {
    'circle.yml': `
machine: { python: { version: '3.9' }, environment: { MODE: fast } }
dependencies: { pre: [sudo apt-get install libffi-dev] }
test: { override: [pytest -q] }`,
  },
  GitLab: {
    '.gitlab-ci.yml': `
include: [{ local: /ci/base.yml }]
test: { extends: .base, script: [[pytest -q]], parallel: { matrix: [{ PYTHON_TAG: ['3.9'] }] } }`,
    'ci/base.yml': `
.base: { image: 'python:$PYTHON_TAG-slim', variables: { MODE: fast, LOGIN: $FROM_SETTINGS }, before_script: [apt-get install libffi-dev] }`,
  },
  Azure: {
    'azure-pipelines.yml': `
jobs:
  - job: test
    strategy: { matrix: { mac: { vm.host: macOS-13, py.version: '3.7' }, linux: { vm.host: ubuntu-22.04, py.version: '3.9' } } }
    pool: { vmImage: $(vm.host) }
    variables: [{ name: mode, value: fast }]
    steps: [{ template: ci/steps.yml, parameters: { options: -q } }]`,
    'ci/steps.yml': `
parameters: [{ name: options, default: -v }]
steps:
  - { task: UsePythonVersion@0, inputs: { versionSpec: $(py.version) } }
  - bash: sudo apt-get install libffi-dev
  - script: pytest \${{ parameters.options }}`,
  },
  'a Dockerfile for tests': {
    'Dockerfile.test':
      'ARG TAG=3.9\nFROM python:${TAG}\nENV MODE fast\nRUN apt-get update \\\n && apt-get install -y libffi-dev\nCMD ["pytest", "-q"]\n',
  },
};

test.each(Object.entries(SYSTEMS))(
  '%s gives the command, its variables, libraries and toolchain',
  async (_name, files) => {
    const call = await callIn(files);
    expect(call).toMatchObject({ words: ['pytest', '-q'], systemPackages: ['libffi-dev'] });
    expect(call?.env).toEqual({ MODE: 'fast' });
    expect((await pythonsIn(files)).filter((version) => /^\d/.test(version))).toEqual(['3.9']);
  },
);

test("a dev container's toolchain and packages count only where CI names none", async () => {
  const files = {
    '.devcontainer/devcontainer.json':
      '{\n\t// Comments are allowed.\n\t"build": { "dockerfile": "Dockerfile", "args": { "TAG": "1-3.12-bookworm" } },\n}',
    '.devcontainer/Dockerfile': 'ARG TAG\nFROM example.org/devcontainers/python:$TAG\nRUN apt-get install graphviz\n',
  };
  expect(await pythonsIn(files)).toEqual(['3.12']);
  expect((await readSetUp(treeOf(files))).packages).toEqual(['graphviz']);
  expect(await pythonsIn({ ...files, ...SYSTEMS.Travis })).toEqual(['3.9']);
});

test('files that call themselves are read to an end', async () => {
  const call = await callIn({
    [CI]: 'jobs: { a: { uses: ./.github/workflows/ci.yml }, b: { steps: [uses: ./again, run: sh a.sh] } }',
    'again/action.yml': 'runs: { steps: [uses: ./again] }',
    'a.sh': 'sh a.sh\nmake',
    Makefile: 'A = $(A)$(A)\nall: all\n\t$(MAKE) $(A)\n\tpytest\n',
    '.gitlab-ci.yml': 'include: .gitlab-ci.yml\na: { extends: a }',
    '.travis.yml': 'script: &a [*a]',
  });
  expect(call?.words).toEqual(['pytest']);
});

test('no shape of a file makes a reader throw', async () => {
  const keys = fc.constantFrom(
    ...['jobs', 'steps', 'run', 'script', 'services', 'env', 'image', 'matrix', 'strategy', 'include', 'with', 'uses'],
    ...['docker', 'parameters', 'extends', 'template', 'addons', 'ports', 'container', 'constructor', 'if', 'machine'],
  );
  const values = [fc.constantFrom('', 'postgres', '${{ matrix.a', './', '../x', 'psql -c "', 'make', '$(', '1:2')];
  const sources = [CI, '.travis.yml', '.circleci/config.yml', '.gitlab-ci.yml', 'azure-pipelines.yml', 'compose.yml'];
  await fc.assert(
    fc.asyncProperty(fc.anything({ key: keys, values, maxDepth: 5, maxKeys: 4 }), async (document) => {
      const tree = treeOf(Object.fromEntries(sources.map((source) => [source, JSON.stringify(document)])));
      expect(await readJobs(tree)).toBeInstanceOf(Array);
      expect(await declaredServices(tree)).toBeInstanceOf(Array);
    }),
    { seed: 1, numRuns: 100 },
  );
});
