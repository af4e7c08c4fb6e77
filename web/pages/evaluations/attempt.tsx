// One attempt: its patch beside the tests that decided it.
import { HTTPException } from 'hono/http-exception';
import { whatDecided } from '../../../core/domain/evaluations/describe.ts';
import type { Grade } from '../../../core/grading/grade.ts';
import { without } from '../../../core/util/text.ts';
import { findPrediction } from '../../../prisma/store/evaluations.ts';
import type { RequestContext } from '../../context.ts';
import { pathTo } from '../../links.ts';
import { Badge, Card, Empty, number } from '../../parts/basics.tsx';
import { page } from '../../parts/layout.tsx';
import { TestIds } from '../../parts/tests.tsx';
import { Diff, Log } from '../../parts/untrusted.tsx';
import { outlineOf } from '../candidate/index.tsx';
import { attemptLink } from './parts.tsx';
import { requireEvaluation } from './runs.ts';

async function attemptOf(c: RequestContext) {
  const evaluation = await requireEvaluation(c, c.req.param('number') ?? '');
  const outline = await outlineOf(c);
  const attempt = await findPrediction(c.var.db, evaluation.id, outline.candidate.id, Number(c.req.param('attempt')));
  if (attempt) return { evaluation, outline, attempt };
  throw new HTTPException(404, { message: `Evaluation ${evaluation.number} has no such attempt.` });
}

export async function attemptPatch(c: RequestContext) {
  const { patch } = (await attemptOf(c)).attempt;
  return patch ? c.body(new Uint8Array(patch), 200, { 'content-type': 'text/plain; charset=utf-8' }) : c.notFound();
}

export async function attemptPage(c: RequestContext) {
  const { name } = c.var.collection;
  const { evaluation, outline, attempt } = await attemptOf(c);
  const { publicId } = outline.candidate;
  const { outcome, model, patch, grade, detail, log } = attempt;
  const title = `${publicId}, attempt ${attempt.attempt}`;
  const href = `${attemptLink(name, evaluation.number, publicId, attempt.attempt)}/patch`;
  return page(
    c,
    { title, section: 'Evaluations', isWide: true, isLive: outcome === 'pending' },
    <>
      <header class="heading">
        <h1>{title}</h1>
        <Badge kind={outcome} />
      </header>
      <p class="byline">
        <strong>{[whatDecided(attempt), detail].filter(Boolean).join('; ')}</strong>
        <span>{model ?? 'unnamed'}</span>
        <a href={pathTo(name, 'evaluations', String(evaluation.number))}>Evaluation {evaluation.number}</a>
        <a href={pathTo(name, 'candidates', publicId)}>The task</a>
        <a href={pathTo(name, 'candidates', publicId, 'patches')}>Its tests and reference fix</a>
      </p>
      <div class="beside">
        <Card id="patch" title="Patch" tools={patch && <a href={href}>As text</a>}>
          {patch?.length ? (
            <Patch patch={patch} href={href} isApplied={outcome !== 'not-applied'} />
          ) : (
            <Empty title={patch ? 'It is empty.' : 'It has not been written yet.'} />
          )}
        </Card>
        <Card id="deciding" title="Tests">
          {grade && outcome !== 'not-applied' ? (
            <DecidingTests grade={grade} failToPass={outline.verdict?.failToPass ?? []} />
          ) : (
            <Empty title="No test has been run on it." />
          )}
        </Card>
      </div>
      {log && (
        <Card title="Log">
          <Log text={log} />
        </Card>
      )}
    </>,
  );
}

const MAX_TEXT_BYTES = 300_000;

/** What git could not apply may be no diff at all, and would be drawn as nothing. */
function Patch({ patch, href, isApplied }: { patch: Buffer; href: string; isApplied: boolean }) {
  return isApplied ? <Diff patch={patch} href={href} /> : <Log text={patch.toString('utf8', 0, MAX_TEXT_BYTES)} />;
}

/** A grade names only the tests that failed, so the others are named only while the task's list still adds up to it. */
function DecidingTests({ grade, failToPass }: { grade: Grade; failToPass: string[] }) {
  const passing = without(failToPass, grade.failToPass.failed);
  const lists = {
    'Tampering, which voids the run': grade.tampering.map(({ file, evidence }) => `${file}: ${evidence}`),
    'Fail-to-pass tests that did not pass': grade.failToPass.failed,
    'Pass-to-pass tests that did not pass': grade.passToPass.failed,
    'Fail-to-pass tests that passed': passing.length === grade.failToPass.passed ? passing : [],
    'Excused, as they fail with the reference fix too': grade.flaky,
    'Files whose changes were undone': grade.undone,
  };
  return (
    <>
      {Object.entries(lists)
        .filter(([, ids]) => ids.length > 0)
        .map(([title, ids]) => (
          <section class="listed">
            <h3>{title}</h3>
            <TestIds ids={ids} />
          </section>
        ))}
      <p class="caption">Of the pass-to-pass tests, {number(grade.passToPass.passed)} passed.</p>
    </>
  );
}
