// The funnel's picture and tables, for the dashboard and for the report. A report gives no `link`.
import { scaleLinear, scaleSqrt } from 'd3-scale';
import type { Child } from 'hono/jsx';
import { LAST_STAGE } from '../../core/domain/stages.ts';
import {
  endingsOf,
  harvestHeading,
  totalOf,
  UNIT_PLURALS,
  withoutReview,
  type BuildFailure,
  type FunnelGroup,
  type FunnelReport,
  type FunnelStage,
  type Grouping,
} from '../../core/domain/collections/funnel.ts';
import { partlyListedLine } from '../../core/domain/collections/funnel-reports.ts';
import { CAUSES, MEANINGS, type Cause } from '../../core/domain/vocabulary.ts';
import { NO_REASON, type Selectors } from '../../prisma/store/selectors.ts';
import { figureSelectors } from '../links.ts';
import { Count, Empty, percent, Table } from './basics.tsx';
import { Flow, StageBar } from './charts.tsx';

export type Link = (selectors: Selectors) => string;

const WAITING = {
  review: 'it awaits its judges, its labels or a settlement',
  other: 'it is under way, or awaits its turn',
};

export function FunnelPicture({
  stages,
  partlyListed,
  link,
}: Pick<FunnelReport, 'stages' | 'partlyListed'> & { link?: Link }) {
  const { entered: listed = 0, passed: harvested = 0 } = stages[1] ?? {};
  // Where few pull requests pass harvest, on a linear scale the later stages would be too short to read.
  const isSteep = harvested < listed / 4;
  const scale = (isSteep ? scaleSqrt : scaleLinear)([0, listed], [0, 1]);
  const lengths = stages.map(({ stage, entered }) =>
    stage === 'screen' ? 1 : entered && Math.max(0.02, scale(entered)),
  );
  return (
    <>
      <ol class="funnel">
        {stages.map((stage, i) => {
          const length = lengths[i] ?? 0;
          const next = lengths[i + 1];
          return (
            <li>
              <div>
                <h3>{stage.stage}</h3>
                <Count
                  value={stage.entered}
                  href={link?.(figureSelectors(stage.stage, 'entered'))}
                  name={`${stage.stage} entered`}
                />{' '}
                <span class="dim">{stage.entered === 1 ? stage.unit : UNIT_PLURALS[stage.unit]}</span>
              </div>
              <div class="picture">
                <StageBar stage={stage} length={length} />
                {next !== undefined && <Flow stage={stage} length={length} next={next} />}
              </div>
              <Endings stage={stage} link={link} />
            </li>
          );
        })}
      </ol>
      {partlyListed ? <p class="caption">{partlyListedLine(partlyListed)}</p> : null}
      {isSteep && (
        <p class="caption">
          From harvest on, a bar's length is the square root of what entered. Its parts are in proportion.
        </p>
      )}
    </>
  );
}

function Endings({ stage: own, link }: { stage: FunnelStage; link?: Link }) {
  const { stage, entered } = own;
  return (
    <ul class="endings">
      {endingsOf(own).map(({ outcome, reason, count }) => {
        const href = link?.(figureSelectors(stage, outcome, reason || NO_REASON));
        const plain = outcome === 'passed' ? percent(count / entered) : WAITING[stage === 'review' ? stage : 'other'];
        return (
          <li>
            <Count value={count} href={href} name={[stage, outcome, reason].join(' ').trim()} />
            <i class={`dot ${outcome}`} role="img" aria-label={outcome} />
            <span>
              {reason || outcome} <span class="dim">{MEANINGS[reason] ?? (entered > 0 && plain)}</span>
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export const GROUP_HEADINGS: Record<Grouping, string> = { repo: 'Repository', language: 'Language', origin: 'Origin' };

interface GroupsProps {
  by: Grouping;
  groups: FunnelGroup[];
  /** The URL that a group's name links to. */
  open?: (name: string) => string;
  link?: Link;
}

export function GroupTable({ by, groups, open, link }: GroupsProps) {
  if (groups.length === 0) return <Empty title="No repository has been found yet." />;
  const listed = by === 'origin' ? 'Listed' : harvestHeading(groups[0]?.stages);
  const heads = [`#${listed}`, '#Harvested', '#Built', '#Run', '#Accepted', 'After harvest'];
  return (
    <Table heads={[GROUP_HEADINGS[by], ...heads]}>
      {groups.map(({ name, stages: all }) => {
        const stages = withoutReview(all).slice(1);
        const to = (selectors: Selectors) => link?.({ ...selectors, [by]: [name] });
        return (
          <tr>
            <th scope="row">{open ? <a href={open(name)}>{name}</a> : name}</th>
            <td class="figure">
              <Count
                value={stages[0]?.entered ?? 0}
                href={to(figureSelectors('harvest', 'entered'))}
                name={`${name}: harvest entered`}
              />
            </td>
            {stages
              .filter(({ stage }) => stage !== 'statement')
              .map(({ stage, passed }) => (
                <td class="figure">
                  <Count value={passed} href={to(figureSelectors(stage, 'passed'))} name={`${name}: ${stage} passed`} />
                </td>
              ))}
            <td class="small-bar">
              <StageBar stage={asOneStage(stages.slice(1))} />
            </td>
          </tr>
        );
      })}
    </Table>
  );
}

function asOneStage(stages: FunnelStage[]): FunnelStage {
  return {
    stage: LAST_STAGE,
    unit: 'candidate',
    held: {},
    entered: stages[0]?.entered ?? 0,
    passed: stages.at(-1)?.passed ?? 0,
    pending: stages.reduce((all, { pending }) => all + pending, 0),
    rejected: { all: totalOf(stages, 'rejected') },
    errored: { all: totalOf(stages, 'errored') },
  };
}

const REPOS_SHOWN = 5;

export function failedFor(cause: string): Selectors {
  return { stage: ['environment'], outcome: ['rejected'], cause: [cause as Cause] };
}

interface FailuresProps {
  failures: BuildFailure[];
  link?: Link;
  retry?: (failure: BuildFailure) => Child;
}

export function FailureTable({ failures, link, retry }: FailuresProps) {
  if (failures.length === 0) return <Empty title="No build has failed." />;
  return (
    <Table heads={['#Candidates', 'Cause', 'Where', ...(retry ? [''] : [])]}>
      {failures.map((failure) => {
        const { cause, count, repos } = failure;
        return (
          <tr id={`cause-${cause}`}>
            <td class="figure">
              <Count value={count} href={link?.(failedFor(cause))} name={`cause ${cause}`} />
            </td>
            <th scope="row">
              {cause}
              <div class="dim">{CAUSES[cause as Cause]}</div>
            </th>
            <td>
              {repos.slice(0, REPOS_SHOWN).map((each) => (
                <div>
                  <Count value={each.count} href={link?.({ ...failedFor(cause), repo: [each.repo] })} /> {each.repo}
                </div>
              ))}
              {repos.length > REPOS_SHOWN && <div class="dim">and in other repositories</div>}
            </td>
            {retry && <td class="figure">{retry(failure)}</td>}
          </tr>
        );
      })}
    </Table>
  );
}
