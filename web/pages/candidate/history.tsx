import { z } from 'zod';
import { describeScope } from '../../../core/grading/scope.ts';
import { groupBy } from '../../../core/util/groups.ts';
import { duration, oneLine } from '../../../core/util/text.ts';
import { evidenceOf } from '../../../operations/rejection-evidence.ts';
import { decisiveRun, type CandidateOutline } from '../../../prisma/store/details.ts';
import type { RequestContext } from '../../context.ts';
import { queryOf, Text } from '../../inputs.ts';
import { Badge, Card, Empty, Table, Time } from '../../parts/basics.tsx';
import { Log } from '../../parts/untrusted.tsx';

/** What selects the log of a build or run in a URL. */
export function logKey(step: CandidateOutline['builds' | 'runs'][number]): string {
  return 'rung' in step ? `build-${step.attempt}-${step.rung}` : `run-${step.id}`;
}

function stepsOf({ builds, runs }: CandidateOutline) {
  return [
    ...builds.map((build) => ({
      ...build,
      key: logKey(build),
      name: `recipe ${build.rung}`,
      detail: `${build.origin}: ${build.cause ?? 'works'}`,
    })),
    ...runs.map((run) => {
      const { revision, state, repeat, guards, scope } = run;
      return {
        ...run,
        key: logKey(run),
        name: `${revision > 0 ? `revision ${revision}, ` : ''}${state} state${repeat > 1 ? `, run ${repeat}` : ''}`,
        detail: `${describeScope(scope)}${guards ? ', under guards' : ''}`,
      };
    }),
  ];
}

export async function logsTab(c: RequestContext, outline: CandidateOutline) {
  const { of } = queryOf(c, z.object({ of: Text.optional() }));
  const steps = stepsOf(outline);
  const decisive = of ? undefined : ((await evidenceOf(c.var.db, outline)).log?.of ?? decisiveRun(outline, 'fix'));
  const shown = steps.find(({ key }) => key === (decisive ? logKey(decisive) : of)) ?? steps.at(-1);
  if (!shown) return <Empty title="It has no stored logs.">No build or run of it has ended.</Empty>;
  return (
    <>
      <nav class="choices" aria-label={`Logs of attempt ${shown.attempt}`}>
        {steps
          .filter(({ attempt }) => attempt === shown.attempt)
          .map(({ key, name }) => (
            <a class="chip" href={`?of=${key}`} aria-current={key === shown.key ? 'true' : undefined}>
              {name}
            </a>
          ))}
      </nav>
      <Card title={`Attempt ${shown.attempt}, ${shown.name}`} tools={<span class="dim">{shown.detail}</span>}>
        <Log text={shown.log} />
      </Card>
    </>
  );
}

export function historyTab(_c: RequestContext, outline: CandidateOutline) {
  const steps = stepsOf(outline);
  // A repository counts its own attempts, so its screening goes with the candidate's first.
  const decisions = groupBy(outline.decisions, ({ candidateId, attempt }) => String(candidateId ? attempt : 1));
  const attempts = Array.from({ length: outline.candidate.attempt }, (_, i) => i + 1).toReversed();
  return attempts.map((attempt) => {
    const decided = decisions.get(String(attempt)) ?? [];
    const own = steps.filter((step) => step.attempt === attempt);
    return (
      <Card title={`Attempt ${attempt}`}>
        {decided.length + own.length === 0 && <Empty title="Nothing has finished yet." />}
        <ol class="decisions">
          {decided.map(({ stage, outcome, reason, evidence, createdAt }) => (
            <li>
              <h3>{stage}</h3>
              <div>
                <Badge kind={outcome}>{reason ? `${outcome}: ${reason}` : outcome}</Badge> <Time at={createdAt} />
                <ul>
                  {evidence.map((line) => (
                    <li>{oneLine(line, 1000)}</li>
                  ))}
                </ul>
              </div>
            </li>
          ))}
        </ol>
        {own.length > 0 && (
          <Table heads={['Build or run', 'What', '#Took']}>
            {own.map(({ key, name, detail, durationMs }) => (
              <tr>
                <th scope="row">
                  <a href={`logs?of=${key}`}>{name}</a>
                </th>
                <td>{detail}</td>
                <td class="figure">{duration(durationMs)}</td>
              </tr>
            ))}
          </Table>
        )}
      </Card>
    );
  });
}
