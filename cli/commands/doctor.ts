import { readSettings } from '../../infra/settings.ts';
import { checkDependencies } from '../../operations/doctor.ts';
import { paint, print, printJson, sanitize, say, table } from '../output/terminal.ts';

export async function run({ json }: { json?: boolean }): Promise<void> {
  const checks = await checkDependencies(readSettings(), say);
  const ok = checks.every((check) => check.ok);
  const rows = checks.map((check) => [
    check.ok ? paint('green', 'ok') : paint('red', 'FAIL'),
    check.name,
    sanitize(check.detail),
  ]);
  await (json ? printJson({ ok, checks }) : print(table(rows)));
  if (!ok) process.exitCode = 1;
}
