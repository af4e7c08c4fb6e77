// The review of a collection or one split: sending tasks, the queues, and agreement.
import { Hono } from 'hono';
import { z } from 'zod';
import { ALL_TASKS, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import type { Agreement } from '../../core/domain/review/agreement.ts';
import { DEFAULT_CHECK_PERCENT, ROLES, type Role } from '../../core/domain/review/label-state.ts';
import { plural } from '../../core/util/text.ts';
import { getReviewSummary, startReview } from '../../operations/review/review.ts';
import { countOpenTo, countUnsent, type ReviewProgress } from '../../prisma/store/review-queue.ts';
import type { Selectors } from '../../prisma/store/selectors.ts';
import { listSplits } from '../../prisma/store/splits.ts';
import { checkFilter } from '../../prisma/store/tasks.ts';
import type { Env, RequestContext } from '../context.ts';
import { formOf, queryOf, Text } from '../inputs.ts';
import { listLink, pathTo, withQuery } from '../links.ts';
import { Action, Card, Count, Empty, number, percent, Stat, Table } from '../parts/basics.tsx';
import { TOPICS } from '../parts/labels.tsx';
import { page, redirectWith } from '../parts/layout.tsx';
import { CalibrationCard } from '../parts/models.tsx';
import { loginLink } from './login.tsx';

export const InSplit = z.object({ split: Text.optional() });

const QUEUES: Record<Role, { verb: string; means: string }> = {
  label: { verb: 'Label', means: "Two reviewers answer for each task, and neither sees the other's answers." },
  settle: {
    verb: 'Settle',
    means: 'Where the two differ on the outcome or the difficulty, anybody gives the final answers.',
  },
  check: { verb: 'Check', means: 'A third reviewer answers afresh for a random share. A dispute goes to be settled.' },
};

export const reviewPages = new Hono<Env>().get('/review', reviewPage).post('/review', async (c) => {
  const { db, collection } = c.var;
  const { split } = queryOf(c, InSplit);
  const { checkPercent } = await formOf(c, z.object({ checkPercent: z.coerce.number().int().min(0).max(100) }));
  const sent = await startReview(db, collection, { split }, checkPercent);
  return redirectWith(
    c,
    `Sent ${plural(sent, 'task')} to review.`,
    withQuery(pathTo(collection.name, 'review'), { split }),
  );
});

async function reviewPage(c: RequestContext) {
  const { db, collection, reviewer } = c.var;
  const { split } = queryOf(c, InSplit);
  await checkFilter(db, collection, { split });
  const scope = { collectionId: collection.id, split };
  const [splits, { progress, calibration }, unsent, open] = await Promise.all([
    listSplits(db, collection.id),
    getReviewSummary(db, collection, split),
    countUnsent(db, scope),
    reviewer && countOpenTo(db, scope, reviewer.id),
  ]);
  const here = (name = split) => withQuery(pathTo(collection.name, 'review'), { split: name });
  const list = (selectors: Selectors) =>
    listLink(collection.name, { stage: ['review'], step: [...ROLES, 'done'], split, ...selectors });
  const waiting = { label: progress.toLabel, settle: progress.toSettle, check: progress.toCheck };

  return page(
    c,
    { title: 'Review', section: 'Review', isLive: true },
    <>
      <header class="heading">
        <h1>Review</h1>
        {splits.length > 0 && (
          <nav class="choices" aria-label="Splits">
            {[ALL_TASKS, ...splits.map(({ name }) => name), UNSPLIT_TASKS].map((name) => (
              <a class="chip" href={here(name)} aria-current={name === (split ?? ALL_TASKS) ? 'true' : undefined}>
                {name}
              </a>
            ))}
          </nav>
        )}
      </header>
      {progress.sent + unsent === 0 && (
        <section class="card">
          <Empty title="There is nothing to review yet.">
            A task can be reviewed once it has passed the filter stage.
          </Empty>
        </section>
      )}
      {progress.sent > 0 && (
        <>
          <dl class="stats">
            <Stat label="Sent to review">
              <Count value={progress.sent} href={list({})} />
            </Stat>
            <Stat label="Kept">
              <Count value={progress.kept} href={list({ outcome: ['accepted'] })} />
            </Stat>
            <Stat label="Dropped">
              <Count value={progress.dropped} href={list({ outcome: ['rejected'] })} />
            </Stat>
            <Stat label="Kappa on keeping">{kappaOf(progress.agreement.keep)}</Stat>
            <Stat label="Checks that confirm">
              {progress.checks.done > 0
                ? `${number(progress.checks.confirmed)} of ${number(progress.checks.done)}`
                : '–'}
            </Stat>
          </dl>
          <Card
            title="Queues"
            tools={
              !reviewer && (
                <a class="button main" href={loginLink(here())}>
                  Give your name to start
                </a>
              )
            }
          >
            <Table heads={['Step', '#Waiting', '']}>
              {ROLES.map((role) => (
                <tr id={`queue-${role}`}>
                  <th scope="row">
                    {QUEUES[role].verb}
                    <div class="dim">{QUEUES[role].means}</div>
                  </th>
                  <td class="figure">
                    <Count value={waiting[role]} href={list({ step: [role] })} />
                  </td>
                  <td class="figure">
                    {open && open[role] > 0 && (
                      <Action to={withQuery(pathTo(collection.name, 'review', role), { split })} isMain>
                        {QUEUES[role].verb} the next
                      </Action>
                    )}
                    {open?.[role] === 0 && <span class="dim">None for you</span>}
                  </td>
                </tr>
              ))}
            </Table>
          </Card>
        </>
      )}
      {unsent > 0 && <SendForm to={here()} count={unsent} />}
      {progress.sent > 0 && <AgreementCard agreement={progress.agreement} />}
      <CalibrationCard panels={calibration} />
    </>,
  );
}

function SendForm({ to, count }: { to: string; count: number }) {
  return (
    <Card id="send" title={`${plural(count, 'accepted task')} not in review`}>
      <p class="dim">
        A task is kept if it has no serious defect, its issue is workable or clear, and its tests accept most fixes or
        all.
      </p>
      <form class="filters" method="post" action={to}>
        <label>
          Share for the quality check, in %
          <input type="number" name="checkPercent" min={0} max={100} value={DEFAULT_CHECK_PERCENT} required />
        </label>
        <button class="main">Send {plural(count, 'task')} to review</button>
      </form>
    </Card>
  );
}

const kappaOf = ({ kappa }: Agreement) => kappa?.toFixed(2) ?? '–';

function AgreementCard({ agreement: { keep, questions, pairs } }: Pick<ReviewProgress, 'agreement'>) {
  const rows = [
    { name: 'Whether to keep', ...keep },
    ...questions.map((each) => ({ name: TOPICS[each.question], ...each })),
    ...pairs.map((each) => ({ name: `${each.reviewers.join(' and ')}, on keeping`, ...each })),
  ];
  return (
    <Card title="Agreement between the first two labels">
      {keep.tasks === 0 ? (
        <Empty title="No task has two labels yet." />
      ) : (
        <>
          <Table heads={['On', '#Tasks', '#Same answer', "#Cohen's kappa"]}>
            {rows.map((row) => (
              <tr>
                <th scope="row">{row.name}</th>
                <td class="figure">{number(row.tasks)}</td>
                <td class="figure">{percent(row.same)}</td>
                <td class="figure">{kappaOf(row)}</td>
              </tr>
            ))}
          </Table>
          <p class="caption">
            Kappa is 1 for full agreement and 0 for what chance would give. It has no value where everybody gave one
            answer.
          </p>
        </>
      )}
    </Card>
  );
}
