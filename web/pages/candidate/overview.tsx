import type { Change } from '../../../core/domain/changes/change.ts';
import { describeStrength } from '../../../core/domain/strength/strength.ts';
import { factsOf, WARNINGS, type Warning } from '../../../core/domain/tasks/facts.ts';
import { fullStatement } from '../../../core/domain/tasks/interface/section.ts';
import { CAUSES, FLAGS, MEANINGS, type Cause } from '../../../core/domain/vocabulary.ts';
import { flagsOfGuards, guardsOf } from '../../../core/grading/guards.ts';
import { plural } from '../../../core/util/text.ts';
import { evidenceOf } from '../../../operations/rejection-evidence.ts';
import { suggestConfig } from '../../../operations/suggested-config.ts';
import type { CandidateOutline } from '../../../prisma/store/details.ts';
import type { RequestContext } from '../../context.ts';
import { pathTo, withQuery } from '../../links.ts';
import { Card, Empty, number } from '../../parts/basics.tsx';
import { TestHistoryRow, TestIds, TestTable } from '../../parts/tests.tsx';
import { Diff, Log, Markdown, PlainText } from '../../parts/untrusted.tsx';
import { logKey } from './history.tsx';

export async function overviewTab(c: RequestContext, outline: CandidateOutline) {
  const { candidate, change, environment, verdict, strength } = outline;
  const { publicId, pull, reason, cause, detail } = candidate;
  const { tests, log } = await evidenceOf(c.var.db, outline);
  const { name: collection, settings } = c.var.collection;
  const to = (tab: string) => pathTo(collection, 'candidates', publicId, tab);
  const Prose = proseOf(outline);
  const suggestion = suggestConfig(outline, collection, settings.config);
  const warnings =
    change && verdict && !pull.currentCommit ? factsOf({ change, newNames: verdict.newNames }).warnings : [];
  const facts = [
    ...(reason ? [{ name: reason, meaning: detail && !cause ? detail : MEANINGS[reason] }] : []),
    ...(cause ? [{ name: cause, meaning: CAUSES[cause as Cause] }] : []),
    ...[...(change?.flags ?? []), ...(environment?.flags ?? []), ...flagsOfGuards(guardsOf(verdict))].map((flag) => ({
      name: flag,
      meaning: FLAGS[flag],
    })),
    ...warnings.map((name) => ({ name, meaning: WARNINGS[name as Warning] })),
    ...(strength ? [{ name: 'test strength', meaning: describeStrength(strength) }] : []),
  ];
  return (
    <>
      {facts.length > 0 && (
        <Card title={reason ? 'Why' : 'Worth knowing'}>
          <dl class="facts">
            {facts.map(({ name, meaning }) => (
              <>
                <dt>{name}</dt>
                <dd>{meaning}</dd>
              </>
            ))}
          </dl>
        </Card>
      )}
      {tests && (
        <Card id="deciding" title={tests.title} tools={<a href={to('tests')}>All tests</a>}>
          <TestTable>
            {tests.histories.map((history) => (
              <TestHistoryRow history={history} />
            ))}
          </TestTable>
          {tests.count > tests.histories.length && (
            <p class="caption">And {number(tests.count - tests.histories.length)} more.</p>
          )}
        </Card>
      )}
      {log && (
        <Card title={log.title} tools={<a href={withQuery(to('logs'), { of: logKey(log.of) })}>Whole log</a>}>
          <Log text={log.excerpt} />
        </Card>
      )}
      {suggestion && (
        <Card title="What to try">
          <p>
            {suggestion.advice} Save it as <code>override.yml</code>, and run <code>{suggestion.command}</code>.
          </p>
          <Log text={suggestion.yaml} />
        </Card>
      )}
      {change ? (
        <Statement c={c} outline={outline} change={change} />
      ) : (
        <Card title={pull.currentCommit ? 'Pair' : 'Description'}>
          {pull.body.trim() ? <Prose text={pull.body} /> : <Empty title="It has no description." />}
        </Card>
      )}
      {change?.originalStatement && (
        <Card title="Before the fix was taken out">
          <Prose text={change.originalStatement} />
        </Card>
      )}
      {change?.uneditedStatement && (
        <Card title="Before it was edited">
          <Prose text={change.uneditedStatement} />
        </Card>
      )}
      <FailToPassCard ids={verdict?.failToPass ?? []} />
    </>
  );
}

/** What was written on GitHub is Markdown. A commit message is not, and Markdown would drop characters from it. */
function proseOf({ candidate: { origin, pull }, change }: CandidateOutline) {
  const source = change?.statementSource ?? 'description';
  const isFromCommit = source === 'description' && (origin === 'commit' || pull.url === null);
  return isFromCommit || source === 'commit-message' || source === 'history' ? PlainText : Markdown;
}

/** The statement as a solver gets it. */
export function statementOf(change: Change, verdict: CandidateOutline['verdict']): string {
  return fullStatement({ change, newNames: verdict?.newNames ?? [] });
}

export function Statement({ c, outline, change }: { c: RequestContext; outline: CandidateOutline; change: Change }) {
  const { statementSource } = change;
  const [title = '', ...body] = statementOf(change, outline.verdict).split('\n');
  const Prose = proseOf(outline);
  const tools = (
    <>
      <span class="dim">from the {statementSource.replace('-', ' ')}</span>
      <a href={pathTo(c.var.collection.name, 'candidates', outline.candidate.publicId, 'statement.txt')}>
        As an agent gets it
      </a>
    </>
  );
  return (
    <Card id="issue" title={statementSource === 'history' ? 'Pair' : 'Issue'} tools={tools}>
      <h3 class="issue-title">{title}</h3>
      <Prose text={body.join('\n')} />
    </Card>
  );
}

export function FailToPassCard({ ids }: { ids: string[] }) {
  if (ids.length === 0) return <></>;
  return (
    <Card title={plural(ids.length, 'fail-to-pass test')}>
      <TestIds ids={ids} />
    </Card>
  );
}

export function patchesTab(c: RequestContext, { candidate, change }: CandidateOutline) {
  if (!change) return <Empty title="It has no patches.">They are made when a pull request passes harvest.</Empty>;
  const patches = { test: change.testPatch, fix: change.fixPatch };
  // A synthetic bug has no test patch.
  return Object.entries(patches).flatMap(([side, patch]) => {
    if (patch.length === 0) return [];
    const href = pathTo(c.var.collection.name, 'candidates', candidate.publicId, `${side}.patch`);
    return (
      <Card id={side} title={side === 'test' ? 'Test patch' : 'Reference fix'} tools={<a href={href}>As text</a>}>
        <Diff patch={patch} href={href} />
      </Card>
    );
  });
}
