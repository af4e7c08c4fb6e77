import type { Calibration } from '../../core/models/calibration.ts';
import { money, spendingLine, type Spending } from '../../core/models/spending.ts';
import { Card, number, percent, Table } from './basics.tsx';

export function SpendingCard({ spending }: { spending: Spending | undefined }) {
  if (!spending) return <></>;
  return (
    <Card title="Models">
      <Table heads={['Role', 'Model', '#Calls', '#Tokens in', '#Tokens out', '#Cost']}>
        {spending.roles.map(({ role, model, calls, inputTokens, outputTokens, cost }) => (
          <tr>
            <th scope="row">{role}</th>
            <td>{model}</td>
            {[...[calls, inputTokens, outputTokens].map(number), money(cost)].map((figure) => (
              <td class="figure">{figure}</td>
            ))}
          </tr>
        ))}
      </Table>
      <p class="caption">{spendingLine(spending)}</p>
    </Card>
  );
}

export function CalibrationCard({ panels }: { panels: Calibration }) {
  if (panels.length === 0) return <></>;
  const rows = panels.flatMap(({ judges, ...panel }) => [{ ...panel, model: 'All three judges' }, ...judges]);
  return (
    <Card title="The judges against people, on keeping">
      <Table heads={['Who', '#Tasks', '#Precision', '#Recall']}>
        {rows.map(({ model, tasks, precision, recall }) => (
          <tr>
            <th scope="row">{model}</th>
            {[number(tasks), percent(precision), percent(recall)].map((figure) => (
              <td class="figure">{figure}</td>
            ))}
          </tr>
        ))}
      </Table>
    </Card>
  );
}
