import type { ReportedTest } from '../../../core/grading/report.ts';

export function listed(tests: ReportedTest[] = []): string[] {
  return tests.map(({ titles, status }) => `${titles.join(' > ')}: ${String(status)}`);
}
