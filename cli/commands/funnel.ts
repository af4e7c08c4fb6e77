import { statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import {
  REPORT_ENDINGS,
  REPORT_FORMATS,
  type Grouping,
  type ReportFormat,
} from '../../core/domain/collections/funnel.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { Outputs } from '../../datasets/output/outputs.ts';
import { getFunnelReport } from '../../prisma/store/funnel.ts';
import { printFunnel } from '../output/funnel.ts';
import { say, write } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options {
  by?: Grouping;
  format?: ReportFormat;
  out?: string;
  force?: boolean;
  json?: boolean;
}

export function run(name: string, options: Options): Promise<void> {
  const { by, out = '-' } = options;
  const format = formatOf({ ...options, out });
  return withCollection(name, async ({ db, settings }, collection) => {
    const report = await getFunnelReport(db, collection, by);
    if (out === '-' && (!format || format === 'json')) return printFunnel(report, format === 'json');
    const { renderReport } = await import('../../web/report.tsx');
    const text = await renderReport(report, format ?? 'json');
    if (out === '-') return write(text);
    if (statSync(out, { throwIfNoEntry: false })?.isFile() === false) {
      throw new UsageError(`${out} is not a plain file. Name a file, or leave --out out to print the report.`);
    }
    await new Outputs(settings.home, options).write(out, (partial) => writeFile(partial, text));
    say(`Wrote the funnel to ${out}.`);
  });
}

function formatOf({ format, out, json }: Options & { out: string }): ReportFormat | undefined {
  if (json && format && format !== 'json') throw new UsageError('Give --json or --format, not both.');
  const ending = extname(out).slice(1).toLowerCase();
  const chosen = json ? 'json' : (format ?? REPORT_FORMATS.find((each) => REPORT_ENDINGS[each] === ending));
  if (chosen ?? out === '-') return chosen;
  throw new UsageError(`End --out in .${Object.values(REPORT_ENDINGS).join(', .')}, or give --format.`);
}
