// The lists of candidates and repositories, to which the funnel's figures link.
import { Hono } from 'hono';
import type { Child } from 'hono/jsx';
import { isBlind } from '../../core/domain/review/label-state.ts';
import { FUNNEL_STAGES } from '../../core/domain/stages.ts';
import { MEANINGS, OUTCOMES } from '../../core/domain/vocabulary.ts';
import { oneLine, plural } from '../../core/util/text.ts';
import { sliceCandidates, sliceRepositories, type Slice } from '../../prisma/store/listing.ts';
import { asksOfReview, type Selectors } from '../../prisma/store/selectors.ts';
import type { Env, RequestContext } from '../context.ts';
import { PageNumber, queryOf, Selection } from '../inputs.ts';
import { pathTo, withQuery } from '../links.ts';
import { Badge, Empty, Pager, Select, sliceOf, Table } from '../parts/basics.tsx';
import { page } from '../parts/layout.tsx';

const PAGE_SIZE = 50;
const Query = Selection.extend({ page: PageNumber });

export const listPages = new Hono<Env>()
  .get('/candidates', async (c) => {
    const { db, collection } = c.var;
    const { page: number, ...selectors } = queryOf(c, Query);
    const slice = sliceOf(number, PAGE_SIZE);
    const { total, rows } = await sliceCandidates(db, collection.id, selectors, slice);
    const table = (
      <Table heads={['Candidate', 'Stage', 'Outcome', 'Why']} stacks>
        {rows.map((row) => (
          <CandidateRow c={c} row={row} selectors={selectors} />
        ))}
      </Table>
    );
    return listPage(c, { title: plural(total, 'candidate'), list: 'candidates', selectors, slice, total }, table);
  })
  .get('/repositories', async (c) => {
    const { db, collection } = c.var;
    const { page: number, stage: _stage, ...selectors } = queryOf(c, Query);
    const slice = sliceOf(number, PAGE_SIZE);
    const { total, rows } = await sliceRepositories(db, collection.id, selectors, slice);
    const table = (
      <Table heads={['Repository', 'Language', 'Outcome', 'Why']} stacks>
        {rows.map(({ name, language, outcome, ...why }) => (
          <tr>
            <th scope="row">
              <a href={withQuery(pathTo(collection.name), { repo: name })} data-row>
                {name}
              </a>
            </th>
            <td>{language}</td>
            <td>
              <Badge kind={outcome} />
            </td>
            <Why {...why} />
          </tr>
        ))}
      </Table>
    );
    const title = plural(total, 'repository', 'repositories');
    return listPage(c, { title, list: 'repositories', selectors, slice, total }, table);
  });

type Candidate = Awaited<ReturnType<typeof sliceCandidates>>['rows'][number];

function CandidateRow({ c, row, selectors }: { c: RequestContext; row: Candidate; selectors: Selectors }) {
  const { id, title, stage, outcome, review, participation, ...why } = row;
  const isHidden = review?.step === 'check' && participation !== null && isBlind(c.var.reviewer?.id, participation);
  // To be named in a list of the kept or the dropped would give its outcome away.
  if (isHidden && asksOfReview(selectors) && (selectors.outcome ?? selectors.reason)) {
    return (
      <tr>
        <td colspan={4} class="dim">
          A task that awaits its check. It is not named here, as you could be its checker.
        </td>
      </tr>
    );
  }
  const standing = isHidden ? { outcome: 'awaits a check', reason: null } : review;
  return (
    <tr>
      <th scope="row">
        <a href={pathTo(c.var.collection.name, 'candidates', id)} data-row>
          {id}
        </a>
        <div class="dim">{oneLine(title, 120)}</div>
      </th>
      <td class="whole">{stage}</td>
      <td class="whole">
        <Badge kind={outcome} /> {standing && <Badge kind={standing.outcome}>review: {standing.outcome}</Badge>}
      </td>
      <Why {...why} reason={why.reason ?? standing?.reason ?? null} />
    </tr>
  );
}

function Why({ reason, cause, detail }: { reason: string | null; cause?: string | null; detail: string | null }) {
  return (
    <td>
      {[reason, cause].filter(Boolean).join(': ')}
      <div class="dim">{oneLine(detail ?? MEANINGS[reason ?? ''] ?? '', 160)}</div>
    </td>
  );
}

interface Listing {
  title: string;
  list: 'candidates' | 'repositories';
  selectors: Selectors;
  slice: Slice;
  total: number;
}

function listPage(c: RequestContext, listing: Listing, table: Child) {
  const { title, slice, total } = listing;
  return page(
    c,
    { title, section: 'Candidates', isLive: true },
    <>
      <header class="heading">
        <h1>{title}</h1>
      </header>
      <section class="card">
        <Filters path={pathTo(c.var.collection.name, listing.list)} {...listing} />
        {slice.skip < total ? (
          table
        ) : (
          <Empty title="Nothing matches.">Take a filter away, or go back to the funnel.</Empty>
        )}
        <Pager c={c} slice={slice} total={total} />
      </section>
    </>,
  );
}

/** A selector that the form has no field for is shown as a chip, which a click removes. */
function Filters({ path, list, selectors }: Listing & { path: string }) {
  const menus = { ...(list === 'candidates' && { stage: FUNNEL_STAGES.slice(1) }), outcome: OUTCOMES };
  const given = Object.entries(selectors).flatMap(([name, value]: [string, string | string[] | undefined]) =>
    value === undefined || name === 'search' ? [] : [{ name, values: [value].flat() }],
  );
  const chips = given.filter(({ name, values }) => !(name in menus) || values.length > 1);
  return (
    <form class="filters" action={path} role="search">
      <label>
        Search
        <input
          type="search"
          name="search"
          value={selectors.search}
          data-key="/"
          placeholder={list === 'candidates' ? 'Repository, number or title' : 'Part of a name'}
        />
      </label>
      {Object.entries(menus)
        .filter(([name]) => !chips.some((chip) => chip.name === name))
        .map(([name, values]) => (
          <Select
            label={name === 'stage' ? 'Stage' : 'Outcome'}
            name={name}
            value={given.find((each) => each.name === name)?.values[0]}
            options={values.map((value) => ({ value, label: value }))}
          />
        ))}
      <button>Filter</button>
      {chips.map(({ name, values }) => (
        <a class="chip" href={withQuery(path, { ...selectors, [name]: undefined })} title="Take this filter away">
          {name}: {values.join(', ')} <span aria-hidden="true">×</span>
          {values.map((value) => (
            <input type="hidden" name={name} value={value} />
          ))}
        </a>
      ))}
    </form>
  );
}
