// All that a fault has left errored in a collection, of whatever kind.
import { plural } from '../../core/util/text.ts';
import { listWorkers } from '../../prisma/store/workers.ts';
import type { RequestContext } from '../context.ts';
import { figureSelectors, listLink } from '../links.ts';
import { Count, Empty, Table } from '../parts/basics.tsx';
import { page } from '../parts/layout.tsx';
import { progressOf, StateLine } from '../parts/status.tsx';

export async function faultsPage(c: RequestContext) {
  const { db, collection } = c.var;
  const progress = await progressOf(c, await listWorkers(db), collection);
  const { name, errored, errors, searchErrors } = progress;
  const rows = [
    { what: 'Searches for repositories', count: errors.searches },
    { what: 'Repositories', count: errors.repositories, href: listLink(name, figureSelectors('screen', 'errored')) },
    { what: 'Candidates', count: errors.candidates, href: listLink(name, { outcome: ['errored'] }) },
    { what: 'Reviews by models', count: errors.audits, href: listLink(name, figureSelectors('review', 'errored')) },
    { what: 'Measurements of test strength', count: errors.measurements },
  ].filter(({ count }) => count > 0);
  const title = plural(errored, 'error');
  return page(
    c,
    { title, section: 'Funnel', isLive: true },
    <>
      <header class="heading">
        <h1>{title}</h1>
        <StateLine progress={progress} />
      </header>
      {searchErrors.map((line) => (
        <p class="note bad">{line}</p>
      ))}
      <section class="card">
        {errored === 0 ? (
          <Empty title="Nothing has errored." />
        ) : (
          <Table heads={['What', '#Errored']}>
            {rows.map(({ what, count, href }) => (
              <tr>
                <th scope="row">{what}</th>
                <td class="figure">
                  <Count value={count} href={href} />
                </td>
              </tr>
            ))}
          </Table>
        )}
        <p class="caption">An error is a fault of a service, and no verdict on the work. Resume tries it again.</p>
      </section>
    </>,
  );
}
