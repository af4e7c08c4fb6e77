import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { STATES } from '../../../core/domain/vocabulary.ts';
import { historiesOf, type TestHistory } from '../../../core/grading/test-history.ts';
import { TEST_KINDS, testTable, type TestRow } from '../../../core/grading/test-table.ts';
import { plural } from '../../../core/util/text.ts';
import { judgedRuns } from '../../../operations/rejection-evidence.ts';
import { getRunResult } from '../../../prisma/store/attempts.ts';
import type { Database } from '../../../prisma/store/database.ts';
import { decisiveRun, type CandidateOutline } from '../../../prisma/store/details.ts';
import { getListedTests } from '../../../prisma/store/tasks.ts';
import type { RequestContext } from '../../context.ts';
import { PageNumber, queryOf, Text } from '../../inputs.ts';
import { Badge, Card, Empty, number, Pager, Select, sliceOf } from '../../parts/basics.tsx';
import { TestHistoryRow, TestTable } from '../../parts/tests.tsx';

const PAGE_SIZE = 200;
const Query = z.object({
  page: PageNumber,
  search: Text.trim().default(''),
  kind: z.enum(Object.keys(TEST_KINDS)).optional(),
});

/** A flaky test has its result in every run, as the first three do not show why it is. */
type Row = TestRow & { history?: TestHistory };

/** Runs never change, so paging and searching a large suite need read it only once. */
const tables = new LRUCache<string, Row[]>({ maxSize: 400_000, sizeCalculation: (rows) => rows.length + 1 });

async function rowsOf(db: Database, outline: CandidateOutline): Promise<Row[]> {
  const { candidate, verdict } = outline;
  const keyOf = (state: (typeof STATES)[number]) => verdict?.[`${state}Run`] ?? decisiveRun(outline, state)?.key;
  const cacheKey = JSON.stringify([STATES.map(keyOf), verdict?.createdAt]);
  const known = tables.get(cacheKey);
  if (known) return known;

  const [listed, base, test, fix] = await Promise.all([
    verdict && getListedTests(db, candidate.id),
    ...STATES.map(keyOf).map(async (key) => (key ? getRunResult(db, key) : undefined)),
  ]);
  const rows: Row[] = testTable({ base, test, fix }, { ...verdict, ...listed });
  if (verdict && verdict.flaky.length > 0) {
    const histories = new Map(
      historiesOf(verdict.flaky, await judgedRuns(db, outline, verdict)).map((each) => [each.id, each]),
    );
    // A test may have been reported by a repeat alone.
    for (const row of rows) {
      row.history = histories.get(row.id);
      histories.delete(row.id);
    }
    rows.push(...[...histories].map(([id, history]) => ({ id, kind: 'flaky' as const, history })));
  }
  tables.set(cacheKey, rows);
  return rows;
}

function historyOf({ id, base, test, fix, history }: Row): TestHistory {
  return history ?? { id, base: [base ?? 'absent'], test: [test ?? 'absent'], fix: [fix ?? 'absent'] };
}

export async function testsTab(c: RequestContext, outline: CandidateOutline) {
  const { page, search, kind } = queryOf(c, Query);
  const all = await rowsOf(c.var.db, outline);
  if (all.length === 0) return <Empty title="No test has been reported.">If a run was made, its log says why.</Empty>;

  const counts = new Map<TestRow['kind'], number>();
  for (const row of all) counts.set(row.kind, (counts.get(row.kind) ?? 0) + 1);
  const kinds = [...counts].map(([own, count]) => ({ value: own, label: `${TEST_KINDS[own]} (${number(count)})` }));
  const wanted = search.toLowerCase();
  const rows = all.filter((row) => (!kind || row.kind === kind) && (!wanted || row.id.toLowerCase().includes(wanted)));
  const slice = sliceOf(page, PAGE_SIZE);
  return (
    <Card title={plural(rows.length, 'test')}>
      <form class="filters" role="search">
        <label>
          Search
          <input type="search" name="search" value={search} data-key="/" placeholder="Part of a name" />
        </label>
        <Select label="Kind" name="kind" value={kind} options={kinds} />
        <button>Filter</button>
      </form>
      <TestTable last="Kind">
        {rows.slice(slice.skip, slice.skip + slice.take).map((row) => (
          <TestHistoryRow history={historyOf(row)}>
            <td>
              <Badge kind={row.kind}>{TEST_KINDS[row.kind]}</Badge>
            </td>
          </TestHistoryRow>
        ))}
      </TestTable>
      {rows.length === 0 && <Empty title="No test matches." />}
      <Pager c={c} slice={slice} total={rows.length} />
    </Card>
  );
}
