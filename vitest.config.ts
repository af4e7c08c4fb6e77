import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const MINUTE = 60_000;

/**
 * A test's folder under test/ decides what it may use. Every other folder is `unit`, which needs only Node and git.
 * `npm run test:quick` runs `unit` and `quick`, and `npm test` runs all but `heavy`.
 */
const FOLDERS = {
  /** PostgreSQL and Temporal, with the fake sandbox. */
  quick: ['quick'],
  /** Real test runners, which are installed from the network, or hundreds of calls of git. */
  tools: ['grader', 'clients/git', 'activities/harvest'],
  /** PostgreSQL, Temporal, Docker and the network. */
  services: ['infra', 'prisma', 'e2e', 'web', 'clients/docker'],
  /** As `services`, but they build every layer again or take too long for `npm test`. See `npm run test:heavy`. */
  heavy: ['heavy'],
};

const SERVERS = 'test/support/global-setup.ts';
const DOCKER = 'test/support/docker-setup.ts';

const testsIn = (folders: string[]) => folders.map((folder) => `test/${folder}/**/*.test.ts`);

function project(name: string, minutes: number, test: TestProjectInlineConfiguration['test']) {
  const timeout = minutes * MINUTE;
  return { extends: true as const, test: { name, testTimeout: timeout, hookTimeout: timeout, ...test } };
}

/** On a new machine this file installs a toolchain for each language, so it must not be the last to start. */
class LanguagesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isFirst = ({ moduleId }: TestSpecification) => Number(moduleId.endsWith('/e2e/languages.test.ts'));
    return (await super.sort(files)).sort((a, b) => isFirst(b) - isFirst(a));
  }
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: LanguagesFirst },
    // Empty counts as unset, so no test reaches the servers that hold the developer's own collections.
    env: { DATABASE_URL: '', TEMPORAL_ADDRESS: '' },
    projects: [
      project('unit', 2, {
        include: ['test/**/*.test.ts'],
        exclude: [...testsIn(Object.values(FOLDERS).flat()), '**/node_modules/**'],
        // Loading the same modules again for each file would take longer than most of these tests.
        isolate: false,
      }),
      project('quick', 10, { include: testsIn(FOLDERS.quick), globalSetup: SERVERS }),
      project('tools', 2, { include: testsIn(FOLDERS.tools), isolate: false }),
      project('services', 20, {
        include: testsIn(process.env.TASKMILL_HEAVY ? FOLDERS.heavy : FOLDERS.services),
        globalSetup: [SERVERS, DOCKER],
      }),
    ],
  },
});
