import { captures, unique, without } from '../../core/util/text.ts';
import { readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';

/** Go itself sets these in an image, */
const ALWAYS_SET = /^(linux|unix|amd64|cgo|gc|go1\.\d+)$/;
/** and these would only pretend that the image is something else. */
const NEVER_SET =
  /^(windows|darwin|\w*bsd|dragonfly|solaris|illumos|aix|zos|plan9|android|ios|js|wasi\w*|wasm|386|arm\w*|mips\w*|ppc\w*|riscv\w*|s390x?|loong64|gccgo|tinygo|appengine|race|[am]san|ignore|tools|goexperiment\..*)$/;
const NEEDS_SERVICES = /integ|e2e|acceptance|functional|live|system|docker|slow|manual/i;
const MAX_FREE_TAGS = 8;

/** A file's build constraint in the syntax of `//go:build`. Empty if it has none. */
export function constraintOf(source: string): string {
  const [head = ''] = source.split(/^package /m);
  const old = captures(head, /^\/\/ ?\+build (.*\S)/gm);
  const converted = old.map((line) => `(${line.replace(/\s+/g, '||').replaceAll(',', '&&')})`).join('&&');
  return /^\/\/go:build (.*\S)/m.exec(head)?.[1] ?? converted;
}

export function holds(constraint: string, tags: readonly string[]): boolean {
  let text = constraint.replace(/[\w.]+/g, (tag) => (ALWAYS_SET.test(tag) || tags.includes(tag) ? '1' : '0'));
  text = text.replace(/\s/g, '');
  const flat = (part: string) =>
    part.split('||').some((all) => all.split('&&').every((term) => /^(!!)*(1|!0|)$/.test(term)));
  for (let before = ''; before !== text;) {
    before = text;
    text = text.replace(/\(([^()]*)\)/g, (_, inner: string) => (flat(inner) ? '1' : '0'));
  }
  return flat(text);
}

/** The fewest changes to CI's tags with which the most of the touched test files are built. */
export async function tagsFor({ merged, testFiles }: Project, inCi: readonly string[]): Promise<string[]> {
  const sources = await Promise.all(
    testFiles.filter((path) => path.endsWith('_test.go')).map((path) => readText(merged, path)),
  );
  const constraints = sources.flatMap((source) => (source === undefined ? [] : constraintOf(source)));
  const named = unique(constraints.flatMap((each) => each.match(/[\w.]+/g) ?? []));
  const built = (tags: string[]) => constraints.filter((constraint) => holds(constraint, tags)).length;
  // Such tests often wait for a server, and would take those that need none with them.
  const avoidsServices = built([...inCi]) > 0;
  const free = named
    .filter((tag) => !ALWAYS_SET.test(tag) && !NEVER_SET.test(tag) && !(avoidsServices && NEEDS_SERVICES.test(tag)))
    .slice(0, MAX_FREE_TAGS);
  const changes = free.reduce<string[][]>((sets, tag) => [...sets, ...sets.map((set) => [...set, tag])], [[]]);
  const choices = changes
    .sort((a, b) => a.length - b.length)
    .map((changed) => [...without(inCi, changed), ...without(changed, inCi)]);
  return choices.reduce((best, tags) => (built(tags) > built(best) ? tags : best));
}
