// Ginkgo and gocheck run a whole suite inside one of Go's tests. These readers name each of its specs.
import { z } from 'zod';
import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedTest } from '../../../core/grading/report.ts';
import { parseJson } from '../../../core/util/json.ts';

interface Spec extends ReportedTest {
  file: string;
  line: number;
}

/** Ginkgo shuffles its specs, and those with the same title are numbered in the order of their declarations. */
function inSourceOrder(specs: Spec[]): ReportedTest[] {
  return specs
    .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1))
    .map(({ titles, status }) => ({ titles, status }));
}

const SpecReport = z.object({
  ContainerHierarchyTexts: z.array(z.string()).nullish(),
  LeafNodeType: z.string(),
  LeafNodeText: z.string(),
  LeafNodeLocation: z.object({ FileName: z.string().default(''), LineNumber: z.number().default(0) }),
  State: z.string(),
  NumAttempts: z.number(),
  MaxMustPassRepeatedly: z.number().default(0),
});
const GinkgoReport = z.array(z.object({ SpecReports: z.array(SpecReport).nullish() }));

/** The report of `-ginkgo.json-report`. */
export function readGinkgo2(report: string): ReportedTest[] {
  const specs = (parseJson(GinkgoReport, report) ?? []).flatMap(({ SpecReports }) => SpecReports ?? []);
  function statusOf({ State, NumAttempts, MaxMustPassRepeatedly }: z.infer<typeof SpecReport>): TestStatus {
    if (State === 'skipped' || State === 'pending') return 'skip';
    // A spec that passed only when it was tried again did fail.
    return State === 'passed' && NumAttempts <= Math.max(1, MaxMustPassRepeatedly) ? 'pass' : 'fail';
  }
  return inSourceOrder(
    specs
      .filter(({ LeafNodeType }) => LeafNodeType === 'It')
      .map((spec) => ({
        titles: [...(spec.ContainerHierarchyTexts ?? []), spec.LeafNodeText],
        status: statusOf(spec),
        file: spec.LeafNodeLocation.FileName,
        line: spec.LeafNodeLocation.LineNumber,
      })),
  );
}

/** Before it runs a spec, Ginkgo 1 prints its containers on one line, then its title, then its place. */
const ANNOUNCEMENT = /^(?:(.*) \n {2})?(.*)\n(?: {2})?(\S+\.go):(\d+)\n/gm;
const DELIMITER = /^-{30}\n/m;

/** The output of `-ginkgo.v`. Only late versions of Ginkgo 1 can be told to write a report, and not for every suite. */
export function readGinkgo1(output: string): ReportedTest[] {
  const specs = output.split(DELIMITER).flatMap((block): Spec[] => {
    const [found] = block.matchAll(ANNOUNCEMENT);
    // A pending spec is not announced, and its block only looks similar.
    if (!found || /^[PS] \[(PENDING|SKIPPING)\]/m.test(block.slice(0, found.index))) return [];
    const [announcement, containers, title = '', file = '', line] = found;
    const rest = block.slice(found.index + announcement.length);
    const hasPassed =
      /•[SP]*\n?$|• \[(SLOW TEST|MEASUREMENT)|•[SP]*\n+(Ran \d+ of|Summarizing \d+ Failure|JUnit report)/.test(rest);
    const hasFailed = /•(!|\.\.\.)? (Failure|Panic|Timeout)/.test(rest);
    const status = rest.includes('S [SKIPPING]') ? 'skip' : hasPassed && !hasFailed ? 'pass' : 'fail';
    return [{ titles: [...(containers ? [containers] : []), title], status, file, line: Number(line) }];
  });
  return inSourceOrder(specs);
}

const GOCHECK_RESULT = /^(PASS|FAIL EXPECTED|FAIL|PANIC|SKIP|MISS): \S+:\d+: (\w+)\.(Test\w*)/gm;

/** The output of `-gocheck.v`. */
export function readGocheck(output: string): ReportedTest[] {
  return [...output.matchAll(GOCHECK_RESULT)].map(([, word, suite = '', name = '']) => ({
    titles: [suite, name],
    status: word === 'PASS' ? 'pass' : word === 'SKIP' || word === 'FAIL EXPECTED' ? 'skip' : 'fail',
  }));
}
