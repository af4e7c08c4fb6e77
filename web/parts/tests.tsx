import type { Child, PropsWithChildren } from 'hono/jsx';
import { STATES, type State } from '../../core/domain/vocabulary.ts';
import type { TestHistory } from '../../core/grading/test-history.ts';
import { number, Table } from './basics.tsx';

const STATE_NAMES: Record<State, string> = { base: 'Base', test: 'Test patch', fix: 'With the fix' };
const IDS_SHOWN = 20;

/** `last` is the heading of a column after the states. */
export function TestTable({ last, children }: PropsWithChildren<{ last?: string }>) {
  return (
    <Table heads={['Test', ...Object.values(STATE_NAMES), ...(last ? [last] : [])]} stacks>
      {children}
    </Table>
  );
}

/** A state in which the test always gave one result shows it once. */
export function TestHistoryRow({ history, children }: { history: TestHistory; children?: Child }) {
  return (
    <tr>
      <th scope="row" class="code">
        {history.id}
      </th>
      {STATES.map((state) => (
        <td data-label={STATE_NAMES[state]}>
          {(new Set(history[state]).size > 1 ? history[state] : [history[state][0] ?? 'absent']).map((status, i) => (
            <>
              {i > 0 && ', '}
              <span class={`status ${status}`}>{status}</span>
            </>
          ))}
        </td>
      ))}
      {children}
    </tr>
  );
}

export function TestIds({ ids }: { ids: readonly string[] }) {
  return (
    <ul class="ids">
      {ids.slice(0, IDS_SHOWN).map((id) => (
        <li>{id}</li>
      ))}
      {ids.length > IDS_SHOWN && <li class="dim">and {number(ids.length - IDS_SHOWN)} more</li>}
    </ul>
  );
}
