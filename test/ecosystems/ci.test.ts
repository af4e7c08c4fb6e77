import { expect, test } from 'vitest';
import { treeOf } from '../../core/util/tree.ts';
import { readSetUp } from '../../ecosystems/shared/ci/set-up.ts';
import { findTestCall } from '../../ecosystems/shared/ci/test-call.ts';
import { versionsInCi } from '../../ecosystems/shared/ci/versions.ts';

const callIn = (files: Record<string, string>) => findTestCall(treeOf(files), ({ words }) => words[0] === 'pytest');

const WORKFLOW = `
on: push
env: { MODE: strict, API_TOKEN: abc }
jobs:
  windows:
    runs-on: windows-latest
    steps: [{ run: pytest --windows }]
  asan:
    runs-on: ubuntu-latest
    steps: [{ run: pytest --slow }]
  test:
    runs-on: \${{ matrix.os }}
    strategy:
      matrix: { os: [macos-latest, ubuntu-latest], python-version: [3.10, '3.9'], marks: [not slow] }
    defaults: { run: { working-directory: server } }
    steps:
      - run: sudo apt-get update && sudo apt-get install -y libpq-dev clang-14 graphviz
      - run: |
          export TZ=UTC
          cd app
          pytest -m "\${{ matrix.marks }}" \\
            -v
        env: { SECRET_NAME: '\${{ secrets.NAME }}' }
`;

test('the plain Linux job gives the command, its folder, its variables and its libraries', async () => {
  expect(await callIn({ '.github/workflows/ci.yml': WORKFLOW })).toMatchObject({
    words: ['pytest', '-m', 'not slow', '-v'],
    cwd: 'server/app',
    systemPackages: ['libpq-dev'],
  });
  expect((await callIn({ '.github/workflows/ci.yml': WORKFLOW }))?.env).toEqual({ MODE: 'strict', TZ: 'UTC' });
});

test('Travis and CircleCI are read too', async () => {
  const travis = 'addons: { apt: { packages: [libxml2-dev] } }\nenv: { global: [MODE=fast] }\nscript: pytest';
  expect(await callIn({ '.travis.yml': travis })).toMatchObject({
    systemPackages: ['libxml2-dev'],
    env: { MODE: 'fast' },
  });
  const circle = 'jobs: { build: { steps: [checkout, { run: { command: pytest -q } }] } }';
  expect(await callIn({ '.circleci/config.yml': circle })).toMatchObject({ words: ['pytest', '-q'] });
});

test.each(['jobs: [', '', 'jobs: 3', 'jobs: { a: { steps: 1 } }'])(
  'a broken workflow, %j, is no evidence',
  async (text) => {
    expect(await callIn({ '.github/workflows/ci.yml': text })).toBeUndefined();
  },
);

test('versions keep their last zero, and a release workflow gives none', async () => {
  const tree = treeOf({
    '.github/workflows/ci.yml': WORKFLOW,
    '.github/workflows/release.yml': 'test: { python-version: 3.12 }',
  });
  expect((await versionsInCi(tree, /^python-version$/)).map(({ version }) => version)).toEqual(['3.10', '3.9']);
});

test("the set-up is CI's packages, and the project's scripts that come before the tests and fetch nothing", async () => {
  const script = [
    'sudo apt-get -qq install -y gettext clang-14',
    ...['./ci/prepare.sh', 'bash ci/generate-test-data.sh', 'ci/lint.sh', 'ci/absent.sh'],
    ...['uv run python manage.py compilemessages', 'make locales', 'make deps', 'npm run build', 'pip install .'],
    ...['pytest', 'ci/report.sh'],
  ];
  const { packages, scripts } = await readSetUp(
    treeOf({
      '.travis.yml': JSON.stringify({ script }),
      'ci/prepare.sh': 'apt-get install graphviz',
      ...{ 'ci/generate-test-data.sh': '', 'ci/lint.sh': '', 'ci/report.sh': '', 'manage.py': '' },
      Makefile: 'locales:\n\tmsgfmt a.po\ndeps:\n\tpip install six\n',
      'package.json': '{ "scripts": { "build": "tsc" } }',
    }),
  );
  expect(packages).toEqual(['gettext', 'graphviz']);
  expect(scripts.map(({ name }) => name)).toEqual([
    'bash ci/generate-test-data.sh',
    'python manage.py compilemessages',
    'make locales',
    'npm run build',
  ]);
});
