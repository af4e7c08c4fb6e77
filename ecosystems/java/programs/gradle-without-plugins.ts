// Leaves out of Gradle's scripts the plugins and libraries that cannot be had, and each statement that then fails.
//   gradle-without-plugins RECORD gradle ARGUMENT…   finds those statements, and adds them to the record
//   gradle-without-plugins RECORD                    takes the recorded ones out again
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { z } from 'zod';
import { escapePattern, oneLine } from '../../../core/util/text.ts';
import { failedLine, REGISTRY_ERROR, unresolvedNames } from '../logs.ts';
import { Statement, statementAt, without } from '../stand-ins/statements.ts';

const MAX_STATEMENTS = 80;
/** Without these there would be nothing to test. */
const ESSENTIAL =
  /^(plugins|dependencies|subprojects|allprojects)\s*\{|^[^\n]*(kotlin-dsl|jetbrains\.kotlin|kotlin\("|com\.android)/;
const Entry = Statement.extend({ path: z.string() });
type Entry = z.infer<typeof Entry>;

const [recordPath = '', gradle, ...args] = process.argv.slice(2);
const read = (path: string) => readFileSync(path, 'utf8');
const record = existsSync(recordPath) ? z.array(Entry).parse(JSON.parse(read(recordPath))) : [];

function leaveOut(entry: Entry): void {
  if (existsSync(entry.path)) writeFileSync(entry.path, without(read(entry.path), entry));
}

function declarationOf(names: string[]): ReturnType<typeof failedLine> {
  const declares = new RegExp(
    `["'](${names.map((name) => escapePattern(name).replace(':', '(:|["\'], *name *[:=] *["\'])')).join('|')})["':]`,
  );
  for (const path of names.length > 0 ? globSync('**/*.gradle{,.kts}', { absolute: true }).sort() : []) {
    const index = read(path)
      .split('\n')
      .findIndex((line) => declares.test(line));
    if (index >= 0) return { path, line: index + 1 };
  }
  return undefined;
}

function culpritIn(log: string): Entry | undefined {
  const place = declarationOf(unresolvedNames(log)) ?? failedLine(log);
  const statement = place && existsSync(place.path) ? statementAt(read(place.path), place.line) : undefined;
  return place && statement && !ESSENTIAL.test(statement.text) ? { path: place.path, ...statement } : undefined;
}

if (!gradle) record.forEach(leaveOut);
while (gradle) {
  // Each round would otherwise pay for a new JVM.
  const words = args.map((word) => (word === '--no-daemon' ? '--daemon' : word));
  const { status, stdout, stderr } = spawnSync(gradle, words, { encoding: 'utf8', maxBuffer: Infinity });
  const mayGoOn = status !== 0 && record.length < MAX_STATEMENTS && !REGISTRY_ERROR.test(stderr);
  const entry = mayGoOn ? culpritIn(stderr) : undefined;
  if (!entry) {
    spawnSync(gradle, ['--stop']);
    writeFileSync(recordPath, JSON.stringify(record));
    console.log(stdout + stderr);
    process.exitCode = status ?? 1;
    break;
  }
  console.log(`Left out of ${entry.path}: ${oneLine(entry.text, 100)}`);
  record.push(entry);
  leaveOut(entry);
}
