import { abridged, oneLine, plural } from '../../core/util/text.ts';
import { FINDINGS, type Finding, type Revalidated } from '../../datasets/readers/revalidation.ts';
import { paint, sanitize } from './terminal.ts';

export function idsByFinding(tasks: readonly Revalidated[]): Record<Finding | 'sound', string[]> {
  const having = (finding: Finding) => tasks.filter(({ findings }) => findings.includes(finding)).map(({ id }) => id);
  const lists = (Object.keys(FINDINGS) as Finding[]).map((finding) => [finding, having(finding)]);
  const sound = tasks.filter(({ findings }) => findings.length === 0).map(({ id }) => id);
  return { sound, ...(Object.fromEntries(lists) as Record<Finding, string[]>) };
}

export function drawRevalidation(name: string, tasks: readonly Revalidated[]): string[] {
  const sections = (Object.keys(FINDINGS) as Finding[]).flatMap((finding) => {
    const own = tasks.filter(({ findings }) => findings.includes(finding));
    const lines = own.map((task) => sanitize(oneLine(`${task.id}: ${detailOf(task, finding)}`, 300)));
    const title = `${own.length.toLocaleString('en-US')} ${FINDINGS[finding]}`;
    return own.length > 0 ? ['', paint('yellow', title), ...lines.map((line) => `  ${line}`)] : [];
  });
  const unseen = tasks.filter(({ tests }) => tests.notRun.length > 0).length;
  return [
    `${paint('bold', name)}: ${idsByFinding(tasks).sound.length.toLocaleString('en-US')} of ${plural(tasks.length, 'task')} sound`,
    ...sections,
    ...(unseen > 0
      ? ['', `In ${plural(unseen, 'task')}, some listed tests were skipped or not found. --json names them.`]
      : []),
  ];
}

function detailOf({ tests, outcome, reason, detail }: Revalidated, finding: Finding): string {
  const { failing, flaky, notFlipping, notRun } = tests;
  const names = { passWithNoChange: notFlipping, failWithOwnPatch: failing, flaky, notFlipping, notChecked: notRun }[
    finding
  ];
  if (names.length === 0) return `${reason ?? outcome}${detail ? ` (${detail})` : ''}`;
  return `${finding === 'notChecked' ? 'no run has ' : ''}${abridged(names, 3)}`;
}
