// What is being built or run just now.
import { duration, lastLines } from '../../core/util/text.ts';
import type { InProgress, LiveLog } from '../../prisma/store/live-logs.ts';
import { pathTo } from '../links.ts';
import { Badge, Card, number, Table } from './basics.tsx';
import { Log } from './untrusted.tsx';

const ROWS_SHOWN = 20;

/** Only the last lines are shown, so that the newest are in sight without scrolling. */
export function LiveLogCard({ live, lines }: { live: LiveLog; lines: number }) {
  return (
    <Card id="live" title={live.title} tools={<Badge kind="running">for {duration(live.seconds * 1000)}</Badge>}>
      <Log text={lastLines(live.text, lines) || 'It has printed nothing yet.'} />
    </Card>
  );
}

export function InProgressCard({ name, steps }: { name: string; steps: InProgress[] }) {
  if (steps.length === 0) return <></>;
  return (
    <Card id="in-progress" title="In progress">
      <Table heads={['Candidate', 'Step', '#For']} stacks>
        {steps.slice(0, ROWS_SHOWN).map(({ id, title, seconds }) => (
          <tr>
            <th scope="row">
              <a href={pathTo(name, 'candidates', id)}>{id}</a>
            </th>
            <td>{title}</td>
            <td class="figure">{duration(seconds * 1000)}</td>
          </tr>
        ))}
      </Table>
      {steps.length > ROWS_SHOWN && <p class="caption">And {number(steps.length - ROWS_SHOWN)} more.</p>}
    </Card>
  );
}
