import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;
/** These build every layer again, or run for many minutes, so they have a command of their own. */
const HEAVY = 'test/heavy/**/*.test.ts';
const needServices = ['infra', 'prisma', 'e2e', 'web', 'clients/docker'].map((folder) => `test/${folder}/**/*.test.ts`);

export default defineConfig({
  test: {
    maxWorkers: 2,
    // Empty counts as unset, so no test reaches the servers that hold the developer's own collections.
    env: { DATABASE_URL: '', TEMPORAL_ADDRESS: '' },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          // Loading the same modules again for each file would take longer than most of these tests.
          isolate: false,
          include: ['test/**/*.test.ts'],
          exclude: [...needServices, HEAVY, '**/node_modules/**'],
          testTimeout: 2 * MINUTE,
          hookTimeout: 2 * MINUTE,
        },
      },
      {
        extends: true,
        test: {
          name: 'services',
          include: process.env.TASKMILL_HEAVY ? [HEAVY] : needServices,
          globalSetup: 'test/support/global-setup.ts',
          testTimeout: 20 * MINUTE,
          hookTimeout: 20 * MINUTE,
        },
      },
    ],
  },
});
