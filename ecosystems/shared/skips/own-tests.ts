// Finds the skipped tests of a pull request that leave its fix unchecked.
import { statusesOf, type FileResult, type RunResult, type TestStatus } from '../../../core/grading/contract.ts';
import { EVERY_SUBTEST } from '../../../core/grading/report.ts';
import { touchedUnits } from '../../../core/grading/run-summary.ts';
import { readText } from '../../../core/util/tree.ts';
import type { Project } from '../../ecosystem.ts';
import { skipReason, type SkipReason } from './skip-reason.ts';
import { TestSource, withoutCase } from './test-source.ts';

type Change = Pick<Project, 'base' | 'merged' | 'testFiles'>;

interface Declaration {
  isEdited: boolean;
  reason: SkipReason;
}

/** A test that the pull request adds or edits. */
interface OwnTest {
  id: string;
  status: TestStatus;
  /** The same for all cases of one test. */
  family: string;
  reason: SkipReason;
}

/**
 * The ids of the pull request's own tests that are skipped with its fix and count against the image. A skip does not
 * count if no image could make the test run, or if it is one case of a test whose other cases pass and it looks for
 * nothing that is missing. But all count if none of the pull request's own tests passes.
 */
export async function uncheckedTests(change: Change, base: RunResult, fix: RunResult): Promise<string[]> {
  const atBase = statusesOf(base);
  const own: OwnTest[] = [];
  for (const unit of touchedUnits(fix, change.testFiles)) own.push(...(await ownTestsIn(unit, fix, change, atBase)));

  const skipped = own.filter(({ status }) => status === 'skip');
  // Runners pass a parent whose children are all skipped. Python's reporter does not.
  const children = skipped.filter(({ id }) => !id.endsWith(EVERY_SUBTEST));
  const passed = own.filter(
    ({ id, status }) => status === 'pass' && !children.some((child) => child.id.startsWith(`${id} > `)),
  );
  const families = new Set(passed.map(({ family }) => family));
  const isExcused = ({ reason, family }: OwnTest) =>
    reason === 'unavoidable' || (reason === 'unknown' && families.has(family));
  return skipped.filter((test) => passed.length === 0 || !isExcused(test)).map(({ id }) => id);
}

async function ownTestsIn(unit: FileResult, fix: RunResult, change: Change, atBase: Map<string, TestStatus>) {
  const paths = change.testFiles.filter((path) => touchedUnits({ ...fix, files: [unit] }, [path]).length > 0);
  const files = await Promise.all(
    paths.map(async (path) => ({
      before: new TestSource((await readText(change.base, path)) ?? ''),
      after: new TestSource((await readText(change.merged, path)) ?? ''),
    })),
  );
  // Whatever the pull request changed in such a file, it was for a skipped test.
  const isAllSkipped = unit.tests.every(({ status }) => status === 'skip');
  const declarations = new Map<string, Declaration>();
  const ids = new Set(unit.tests.map(({ id }) => id));

  return unit.tests.flatMap(({ id, status }): OwnTest[] => {
    const titles = id.slice(`${unit.id} > `.length).split(' > ');
    const names = titles.map(withoutCase);
    const name = [unit.id, ...names].join(' > ');
    const declaration = declarations.get(name) ?? declarationIn(files, names);
    declarations.set(name, declaration);
    if (atBase.has(id) && !declaration.isEdited && !isAllSkipped) return [];
    const parent = id.slice(0, id.lastIndexOf(' > '));
    return [{ id, status, family: ids.has(parent) ? parent : name, reason: declaration.reason }];
  });
}

function declarationIn(files: Record<'before' | 'after', TestSource>[], titles: string[]): Declaration {
  for (const { before, after } of files) {
    const line = after.find(titles);
    if (line === undefined) continue;
    const isEdited = textOf(before, before.find(titles)) !== textOf(after, line);
    return { isEdited, reason: skipReason(after, line) };
  }
  const [only] = files;
  return {
    isEdited: false,
    reason: only && titles.at(-1) === '(module)' ? skipReason(only.after, undefined) : 'unknown',
  };
}

/** Without what a formatter would change. */
function textOf(source: TestSource, line: number | undefined): string | undefined {
  if (line === undefined) return undefined;
  return source.text([...source.attributes(line), ...source.block(line)]).replace(/[\s'",;]/g, '');
}
