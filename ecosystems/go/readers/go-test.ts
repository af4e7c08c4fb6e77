// The events of `go test -json`.
import { z } from 'zod';
import type { ReportedTest } from '../../../core/grading/report.ts';
import { parseJson } from '../../../core/util/json.ts';

const Event = z.object({
  Action: z.string(),
  Package: z.string().optional(),
  Test: z.string().optional(),
  Output: z.string().optional(),
  FailedBuild: z.string().optional(),
});

export interface GoPackage {
  /** Undefined if it never reached its end. */
  outcome?: 'pass' | 'fail' | 'skip';
  didNotBuild: boolean;
  /** A panic or an exit ended the package's process, so later tests did not run. */
  stoppedEarly: boolean;
  tests: ReportedTest[];
  /** The parallel tests that had not ended when it stopped. Any of them, or none, may be what stopped it. */
  interrupted: Set<string>;
  /** What its tests printed, in pieces. */
  printed: { test: string | undefined; text: string }[];
}

/** By import path. `text` is what the tests printed, for the log. */
export function readGoTest(output: string): { packages: Map<string, GoPackage>; text: string } {
  const packages = new Map<string, GoPackage & { byName: Map<string, ReportedTest> }>();
  let text = '';
  for (const line of output.split('\n')) {
    const event = parseJson(Event, line);
    text += event ? (event.Output ?? '') : line && `${line}\n`;
    // Before Go 1.24, a failed build is a plain line.
    const unbuilt = /^FAIL\s+(\S+) \[(?:build|setup) failed\]/.exec(event?.Output ?? line)?.[1];
    const name = event?.Package ?? unbuilt;
    if (!name) continue;
    const state = packages.get(name) ?? {
      didNotBuild: false,
      stoppedEarly: true,
      tests: [],
      interrupted: new Set<string>(),
      printed: [],
      byName: new Map<string, ReportedTest>(),
    };
    packages.set(name, state);
    if ((unbuilt && !event?.Test) || event?.FailedBuild) state.didNotBuild = true;
    if (/^(PASS|FAIL)\n$/.test(event?.Output ?? '')) state.stoppedEarly = false;
    // After a panic, old versions file this line under the test, and send no event for the package.
    if (event?.Output?.startsWith(`FAIL\t${name}\t`)) state.outcome = 'fail';

    const status = (['pass', 'fail', 'skip'] as const).find((action) => action === event?.Action);
    if (event?.Output) state.printed.push({ test: event.Test, text: event.Output });
    if (event?.Test && event.Action === 'pause' && !event.Test.includes('/')) state.interrupted.add(event.Test);
    if (event?.Test && status) state.interrupted.delete(event.Test);
    if (!event?.Test) state.outcome = status ?? state.outcome;
    // A test that starts and never ends is the one that brought its process down.
    else if (status || event.Action === 'run')
      state.byName.set(event.Test, { titles: event.Test.split('/'), status: status ?? 'fail' });
  }
  const entries = [...packages].map(
    ([name, { byName, ...state }]) => [name, { ...state, tests: [...byName.values()] }] satisfies [string, GoPackage],
  );
  return { packages: new Map(entries), text };
}
