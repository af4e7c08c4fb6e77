// Go asks the kernel for the time itself, so its clock is moved in its `time` package. Changing that in the usual way would
// compile all that imports it again. A changed copy has the same interface, so it is only handed to the linker.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ask, type RunContext } from '../../../grader/runner.ts';

const READS_CLOCK = /(?<=\nfunc Now\(\) Time \{\n\s*sec, nsec, mono := \w+\(\))/;

/** `go` starts each of its tools through this. `$0.a` is the changed package. */
const TOOL_WRAPPER = String.raw`#!/bin/bash
for word; do
  [[ $word == */importcfg.link ]] && [[ $1 == */link ]] && sed -i "s|^packagefile time=.*|packagefile time=$0.a|" "$word"
done
exec "$@"
`;

/**
 * The options that give `go test` the context's clock. `argv` is its call, whose flags decide how packages are
 * compiled.
 */
export async function clockOptions(argv: string[], context: RunContext): Promise<string[]> {
  if (context.secondsAhead === undefined) return [];
  const [go = 'go'] = argv;
  const source = join((await ask(context, [go, 'env', 'GOROOT'])).stdout.trim(), 'src/time/time.go');
  const original = readFileSync(source, 'utf8');
  // On the same line, as positions are a part of the interface.
  writeFileSync(source, original.replace(READS_CLOCK, `; sec += ${context.secondsAhead}`));
  const buildFlags = argv.filter((word) => /^-(tags=|race$|trimpath$)/.test(word));
  const compiled = await ask(context, [go, 'list', '-export', ...buildFlags, '-f', '{{.Export}}', 'time']);
  writeFileSync(source, original);
  if (compiled.code !== 0) return [];

  const wrapper = context.newReportPath();
  copyFileSync(compiled.stdout.trim(), `${wrapper}.a`);
  writeFileSync(wrapper, TOOL_WRAPPER, { mode: 0o755 });
  return [`-toolexec=${wrapper}`];
}
