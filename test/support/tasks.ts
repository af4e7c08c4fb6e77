import { createTwoFilesPatch } from 'diff';
import { blankPull } from '../../core/domain/changes/pull-request.ts';
import { Config } from '../../core/domain/collections/config.ts';
import type { Task } from '../../core/domain/tasks/task.ts';
import { judge } from '../../core/grading/verdict.ts';
import type { ExportContext } from '../../datasets/exporter.ts';
import { JEST_PACKAGE, planOf, projectOf } from './projects.ts';
import { runOf } from './runs.ts';

/** A patch of one file. With no `before`, the file is new. */
export function diffOf(path: string, before: string | null, after: string): string {
  const patch = createTwoFilesPatch(before === null ? '/dev/null' : `a/${path}`, `b/${path}`, before ?? '', after);
  return `diff --git a/${path} b/${path}\n${before === null ? 'new file mode 100644\n' : ''}${patch.slice(patch.indexOf('---'))}`;
}

const { recipe } = await planOf(projectOf({ 'package.json': JEST_PACKAGE }));
const results = {
  base: runOf({ a: { old: 'pass' } }),
  test: runOf({ a: { old: 'pass', new: 'fail' } }),
  fix: runOf({ a: { old: 'pass', new: 'pass' } }),
};

export const TASK: Task = {
  ...{ id: 'Acme__Lib-2', repo: 'Acme/Lib', language: 'javascript', license: null, signal: 'assertion', flags: [] },
  origin: 'issue',
  pull: { ...blankPull(2), title: 'Fix it', baseBranch: 'main', createdAt: '2024-01-02T03:04:05.000Z' },
  change: {
    ...{ baseCommit: 'abcdef0', resultCommit: 'def', method: 'squash', fingerprint: '', flags: [] },
    testPatch: Buffer.from(diffOf('test/a.js', 'old\n', 'old\nnew\n')),
    fixPatch: Buffer.from(diffOf('a.js', 'bug\n', 'fix\n')),
    ...{ testFiles: ['test/a.js'], fixFiles: ['a.js'] },
    issues: [{ number: 1, title: 'It is broken', body: 'Really.', sources: ['github'] }],
    ...{ statement: 'It is broken\nReally.\n', statementSource: 'issue' },
  },
  ...{ recipe, scope: { level: 'suite', only: null }, image: 'taskmill/task:1', architecture: 'amd64' },
  ...{ tests: judge(results), results, newNames: [], review: null, acceptedAt: '2025-01-01T00:00:00.000Z' },
};

export const EXPORT_CONTEXT: ExportContext = {
  grader: { files: [], hash: '' },
  imageHasGrader: true,
  config: Config.parse({}),
  agentNetwork: false,
};
