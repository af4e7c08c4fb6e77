// The funnel as one self-contained file.
import { readFileSync } from 'node:fs';
import { html, raw } from 'hono/html';
import { acceptedIn, type FunnelReport, type ReportFormat } from '../core/domain/collections/funnel.ts';
import { funnelCsv, funnelMarkdown } from '../core/domain/collections/funnel-reports.ts';
import { plural } from '../core/util/text.ts';
import { packageFile } from '../infra/package-files.ts';
import { Card, Time } from './parts/basics.tsx';
import { FailureTable, FunnelPicture, GROUP_HEADINGS, GroupTable } from './parts/funnel.tsx';
import { SpendingCard } from './parts/models.tsx';

export async function renderReport(report: FunnelReport, format: ReportFormat): Promise<string> {
  if (format === 'html') return String(await html`<!doctype html>${Report(report)}`);
  if (format === 'json') return `${JSON.stringify(report, null, 2)}\n`;
  return format === 'csv' ? funnelCsv(report) : funnelMarkdown(report);
}

function Report({ collection, stages, buildFailures, partlyListed, models, by, groups, origins }: FunnelReport) {
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>{`The funnel of ${collection}`}</title>
        <style>{raw(readFileSync(packageFile('dist', 'web', 'report.css'), 'utf8'))}</style>
      </head>
      <body>
        <main>
          <header class="heading">
            <h1>
              {collection}: {plural(acceptedIn(stages), 'task')} accepted
            </h1>
            <span class="dim">
              Counted by Taskmill at <Time at={new Date()} />
            </span>
          </header>
          <Card title="Funnel">
            <FunnelPicture stages={stages} partlyListed={partlyListed} />
          </Card>
          <SpendingCard spending={models} />
          <Card title="Failed builds">
            <FailureTable failures={buildFailures} />
          </Card>
          {origins && by !== 'origin' && (
            <Card title="By origin">
              <GroupTable by="origin" groups={origins} />
            </Card>
          )}
          {by && groups && (
            <Card title={`By ${GROUP_HEADINGS[by].toLowerCase()}`}>
              <GroupTable by={by} groups={groups} />
            </Card>
          )}
        </main>
      </body>
    </html>
  );
}
