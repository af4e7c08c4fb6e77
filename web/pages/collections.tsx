import { z } from 'zod';
import { withoutReview } from '../../core/domain/collections/funnel.ts';
import { listCollections } from '../../prisma/store/collections.ts';
import { listWorkers } from '../../prisma/store/workers.ts';
import type { RequestContext } from '../context.ts';
import { PageNumber, queryOf } from '../inputs.ts';
import { figureSelectors, listLink, pathTo } from '../links.ts';
import { Card, Count, Empty, Pager, sliceOf } from '../parts/basics.tsx';
import { StageBar } from '../parts/charts.tsx';
import { page } from '../parts/layout.tsx';
import { progressOf, ProgressStats, StateLine, WorkerProblem, type Progress } from '../parts/status.tsx';

const PAGE_SIZE = 10;

export async function collectionsPage(c: RequestContext) {
  const slice = sliceOf(queryOf(c, z.object({ page: PageNumber })).page, PAGE_SIZE);
  const [all, fleet] = await Promise.all([listCollections(c.var.db), listWorkers(c.var.db)]);
  const newest = all.toReversed().slice(slice.skip, slice.skip + slice.take);
  const shown = await Promise.all(newest.map((collection) => progressOf(c, fleet, collection)));
  return page(
    c,
    { title: 'Collections', isLive: true },
    <>
      <header class="heading">
        <h1>Collections</h1>
      </header>
      <WorkerProblem c={c} />
      {all.length === 0 && (
        <section class="card">
          <Empty title="There is no collection yet.">
            Run <code>taskmill demo</code>, or <code>taskmill collect NAME --language go</code>, and it appears here.
          </Empty>
        </section>
      )}
      {shown.map((progress) => (
        <Summary progress={progress} />
      ))}
      <Pager c={c} slice={slice} total={all.length} />
    </>,
  );
}

function Summary({ progress }: { progress: Progress }) {
  const { name, stages } = progress;
  const title = (
    <a href={pathTo(name)} data-row>
      {name}
    </a>
  );
  return (
    <Card id={`collection-${name}`} title={title} tools={<StateLine progress={progress} />}>
      <ProgressStats progress={progress} />
      <ol class="stages">
        {withoutReview(stages).map((stage) => (
          <li>
            <StageBar stage={stage} />
            <span class="dim">{stage.stage}</span>{' '}
            <Count value={stage.passed} href={listLink(name, figureSelectors(stage.stage, 'passed'))} />{' '}
            <span class="dim">of</span>{' '}
            <Count value={stage.entered} href={listLink(name, figureSelectors(stage.stage, 'entered'))} />
          </li>
        ))}
      </ol>
    </Card>
  );
}
