// SWE-CI's layout: metadata/default.csv, and data/ID/code.zip and image.tar.gz for each task.
import { stringify } from 'csv-stringify/sync';
import type { Task } from '../../core/domain/tasks/task.ts';
import { layerOn, type Layer } from '../../core/image/layers.ts';

export const SWE_CI_FOLDERS = { metadata: 'metadata', data: 'data' };

const COLUMNS = [
  ...['task_id', 'repo_name', 'url', 'licence', 'current_sha', 'target_sha'],
  ...['test_gap', 'image_sha', 'code_sha'],
];

export function sweCiRow(
  { id, repo, license, change, tests }: Task,
  url: string,
  sums: Record<'image' | 'code', string>,
) {
  return [
    id,
    repo,
    url,
    license ?? '',
    change.baseCommit,
    change.resultCommit,
    tests.failToPass.length,
    sums.image,
    sums.code,
  ];
}

export function sweCiMetadata(rows: ReturnType<typeof sweCiRow>[]): string {
  return stringify(rows, { header: true, columns: COLUMNS, escape_formulas: true });
}

/** Its evaluator runs pytest on a top-level `tests` folder, and nothing else. */
export function whyNotForEvaluator({ recipe }: Task, targetPaths: readonly string[]): string | undefined {
  if (recipe.ecosystem !== 'python') return 'it is not in Python';
  return targetPaths.some((path) => path.startsWith('tests/')) ? undefined : 'its target has no top-level tests folder';
}

/** What its evaluator needs beyond a Python task's image. No package that is there changes its version. */
export function evaluatorLayer(image: string, { recipe }: Task): Layer {
  const frozen = 'python -m pip list --format=freeze --exclude-editable > /tmp/frozen.txt';
  const install = 'python -m pip install --no-cache-dir -c /tmp/frozen.txt pytest pytest-json-report';
  const given = recipe.tests[0]?.env ?? {};
  // Otherwise one test file that does not import on the current source stops pytest, and the evaluator drops the task.
  const options = `${given.PYTEST_ADDOPTS ?? recipe.env.PYTEST_ADDOPTS ?? ''} --continue-on-collection-errors --maxfail=0`;
  return layerOn(image, `${frozen} && ${install}`, { ...given, PYTEST_ADDOPTS: options.trim() });
}
