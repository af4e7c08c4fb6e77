import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { classifyPath, isCiFile, type PathKind } from '../../../core/domain/files/paths.ts';

const words = (text: string) => text.trim().split(/\s+/);

const CI_FILES = words(`
  .github/workflows/tests.yaml .travis.yml .circleci/config.yml circle.yml .gitlab-ci.yml azure-pipelines.yml
  .azure-pipelines/linux.yml appveyor.yml .appveyor.yml Jenkinsfile .buildkite/pipeline.yml .drone.yml .cirrus.yml
  bitbucket-pipelines.yml .semaphore/semaphore.yml`);

const EXAMPLES: Record<PathKind, string[]> = {
  test: words(`
    test.js tests.mjs test-stream.js index.test-d.ts test-d/index.ts lib/queue.spec.mjs src/Menu.test.jsx src/queue-test.js
    src/queue_spec.coffee src/addDays/test.ts src/app.e2e-spec.ts src/Menu.cy.tsx src/__fixtures__/a.json e2e/cart.ts
    tap-snapshots/a.cjs src/__tests__/a.js src/__mocks__/net.js src/__snapshots__/a.snap cypress/support/index.js
    packages/a/test/b.js packages/integration-tests/src/a.ts src/test-utils/render.tsx jest.config.js vitest.setup.ts
    src/setupTests.ts .mocharc.yml test/README.md test/fixtures/.travis.yml test/docs/a.js spec/queue.js
    app/test_views.py app/views_test.py app/tests.py app/conftest.py testing/python/collect.py
    core/src/test/java/a/Queue.java src/a/QueueTest.java lib/src/commonTest/kotlin/A.kt src/it/scala/A.scala
    net/dial_test.go net/testdata/a.pem nettest/integration/a.txt
    src/queue/tests.rs crates/a/tests/b.rs src/test_queue.c src/queue_unittest.cc src/test_queue/main.cpp
    unittests/CMakeLists.txt src/a/core_test.clj test_driver/app.dart lib/queue_test.exs src/queue_tests.erl
    apps/queue_SUITE.erl ct/queue_SUITE_data/a src/Queue.Tests/Push.fs test/QueueSpec.hs test/runtests.jl
    lua/queue_spec.lua lib/test_queue.ml inst/tinytest/test_a.R tests/testthat/helper.R Tests/A/B.swift AppUITests/A.swift`),
  code: words(`
    index.js src/greatest.ts src/protest/a.ts src/testimonials.ts src/respec.js lib/test.js src/commands/test.ts
    lib/rules/no-focused-test.js src/testing/harness.ts src/spec/parser.ts packages/test-utils/src/index.ts
    src/abTest/index.ts src/history.js license.js src/docs/render.ts doc/man.go src/_pytest/fixtures.py
    src/main/java/a/test/LoadTest.java src/Latest.java src/ByteStream.kt cmd/DeleteState.go pkg/attest/a.go src/contest.c src/test-runner/a.ts
    src/it/messages.json CMakeLists.txt requirements.txt docs/requirements.txt src/words.txt package.json yarn.lock
    constructor/a.js pkg/integration/slack.go latest/integration/a.go net/httptest/server.go`),
  docs: words(`
    README.md readme CHANGELOG.txt LICENSE-MIT packages/a/README.md docs/tests/writing.md docs/logo.svg doc/conf.py
    packages/a/docs/demo.js guide.rst .changeset/calm-owls.md changelog.d/12.bugfix man/queue.Rd .github/CONTRIBUTING.md`),
  ci: [...CI_FILES, ...words('.github/dependabot.yml .github/actions/test/action.yml ci/test.sh codecov.yml')],
};

describe.each(Object.entries(EXAMPLES))('%s', (kind, paths) => {
  it.each(paths)('%s', (path) => {
    expect(classifyPath(path)).toBe(kind);
    expect(isCiFile(path)).toBe(CI_FILES.includes(path));
  });
});

it.each(['.github/workflows/README.md', '.github/workflows/old/ci.yml', 'vendor/a/.travis.yml', 'Jenkinsfiles'])(
  '%s is no CI definition',
  (path) => {
    expect(isCiFile(path)).toBe(false);
  },
);

it('goes by whole segments, never by a word within one', () => {
  const letters = fc.stringMatching(/^[x-z]{1,5}$/);
  const extension = fc.constantFrom('js', 'ts', 'py', 'go', 'java', 'c', 'rs');
  fc.assert(
    fc.property(letters, fc.constantFrom('test', 'tests', 'spec', 'e2e', 'docs'), extension, (extra, word, suffix) => {
      expect(classifyPath(`${extra}${word}/${word}${extra}/${extra}${word}.${suffix}`)).toBe('code');
      expect(classifyPath(`${extra}/tests/${word}/${extra}.${suffix}`)).toBe('test');
    }),
    { seed: 1 },
  );
});
