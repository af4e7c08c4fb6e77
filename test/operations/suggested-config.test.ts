import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Config } from '../../core/domain/collections/config.ts';
import { CAUSES } from '../../core/domain/vocabulary.ts';
import { untouchedNote } from '../../core/grading/run-summary.ts';
import { suggestConfig } from '../../operations/suggested-config.ts';
import type { CandidateOutline } from '../../prisma/store/details.ts';
import { JEST_PACKAGE, planOf, projectOf } from '../support/projects.ts';

const { recipe } = await planOf(projectOf({ 'package.json': JEST_PACKAGE, '.nvmrc': '18' }));
const TEST_FILES = ['test/a: "b"\n#.test.js'];

interface Rejected {
  reason?: string;
  cause?: string;
  versions?: string[];
  evidence?: string[];
  config?: object;
}

/** The suggested file, as `--config` reads it. */
function suggested({ reason = 'build-failed', cause, versions = ['18'], evidence = [], config = {} }: Rejected) {
  const builds = versions.map((version) => ({
    attempt: 1,
    cause,
    recipe: { ...recipe, toolchain: { ...recipe.toolchain, version } },
    suggestions: ['install libvips-dev'],
  }));
  const outline = {
    candidate: { publicId: 'example__lib-2', outcome: 'rejected', reason, cause: cause ?? null },
    repositoryName: 'example/lib',
    change: { testFiles: TEST_FILES },
    decisions: [{ evidence }],
    builds,
  } as unknown as CandidateOutline;
  const found = suggestConfig(outline, 'web', Config.parse(config));
  return found && Config.parse(parse(found.yaml));
}

describe('the suggested config file', () => {
  const BEYOND_HELP = [
    'invalid-override',
    'no-test-runner',
    'unsupported-service',
    'needs-network',
    'missing-submodule',
    'missing-file',
    'package-left-out',
    'image-holds-answer',
  ];

  test.each(Object.keys(CAUSES).filter((cause) => !BEYOND_HELP.includes(cause)))('for %s is valid', (cause) => {
    expect(suggested({ cause })).toBeDefined();
    expect(suggested({ cause })).not.toEqual(Config.parse({}));
  });

  test('names a toolchain that was not tried', () => {
    const { recipes } = suggested({ cause: 'toolchain-too-old', versions: ['18', '20'] })!;
    expect(recipes).toEqual([{ repo: 'example/lib', toolchainVersion: '22' }]);
  });

  test('names the package that the log pointed to, after the overrides that the collection has', () => {
    const earlier = { repo: 'example/other', env: { TZ: 'UTC' } };
    const { recipes } = suggested({ cause: 'missing-system-package', config: { recipes: [earlier] } })!;
    expect(recipes).toEqual([earlier, { repo: 'example/lib', systemPackages: ['libvips-dev'] }]);
  });

  test('raises the limit that was passed, from what the collection has', () => {
    expect(suggested({ reason: 'timeout', config: { tests: { timeoutSeconds: 50 } } })?.tests.timeoutSeconds).toBe(100);
  });

  test('asks for a test command where none was found', () => {
    expect(suggested({ cause: 'no-test-runner', versions: [] })?.recipes[0]?.tests).toHaveLength(1);
  });

  test('names the touched tests if nothing flipped because they were not run, and only then', () => {
    const evidence = untouchedNote({ ending: 'completed', buildFailed: false, files: [] }, TEST_FILES);
    const { recipes } = suggested({ reason: 'no-fail-to-pass', evidence })!;
    expect(recipes[0]?.tests).toMatchObject([{ runner: 'jest', targets: TEST_FILES }]);
    expect(suggested({ reason: 'no-fail-to-pass' })).toBeUndefined();
  });
});
