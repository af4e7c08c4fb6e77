import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GraderJob, ListedTests, MAX_RESULT_BYTES, NOT_GRADED, RunResult } from '../core/grading/contract.ts';
import { resultLines } from '../core/grading/result-lines.ts';
import { LANGUAGE_SUPPORT } from '../ecosystems/runners.ts';
import { grade } from './grade.ts';
import { Services } from './services.ts';

const home = fileURLToPath(new URL('.', import.meta.url));
const resultFile = join(home, 'result.json');

function readJson(path: string): unknown {
  return JSON.parse(readFileSync(path, 'utf8'));
}

try {
  if (process.argv.includes('--print-results')) {
    const listed = ListedTests.parse(readJson(join(home, 'listed.json')));
    const result = RunResult.parse(readJson(resultFile));
    if (result.ending === 'service-failed') {
      console.log('grader: no test ran, as a service did not start');
      process.exitCode = NOT_GRADED;
    } else {
      const { lines, allPassed } = resultLines(result, listed);
      console.log(lines.join('\n'));
      process.exitCode = allPassed ? 0 : 1;
    }
  } else if (process.argv.includes('--start-services')) {
    const { services } = GraderJob.parse(readJson(join(home, 'job.json')));
    process.exitCode = (await new Services(services).start(home)) ? 0 : 1;
  } else {
    rmSync(resultFile, { force: true });
    const result = await grade(GraderJob.parse(readJson(join(home, 'job.json'))), home, LANGUAGE_SUPPORT);
    // A test may have put anything there in the meantime, such as a link or a read-only file.
    rmSync(resultFile, { force: true, recursive: true });
    const json = JSON.stringify(result);
    const tooLarge: RunResult = { ...result, ending: 'report-limit', files: [] };
    writeFileSync(resultFile, Buffer.byteLength(json) > MAX_RESULT_BYTES ? JSON.stringify(tooLarge) : json);
  }
} catch (error) {
  console.error(`grader: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
