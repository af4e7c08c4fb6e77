// Files that a project makes and does not commit.
import { posix } from 'node:path';
import type { Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { captures, unique } from '../../core/util/text.ts';
import { isUnder, readText } from '../../core/util/tree.ts';
import { namedBy, type Project } from '../ecosystem.ts';
import { step } from '../shared/plan.ts';
import { compareVersions } from '../shared/release-lines.ts';
import { isVendored } from './imports.ts';

/** The generators that `go:generate` lines commonly expect on PATH, for projects whose go.mod does not have them. */
const GENERATORS: Record<string, string | undefined> = {
  mockgen: 'github.com/golang/mock/mockgen@v1.6.0',
  stringer: 'golang.org/x/tools/cmd/stringer',
  goyacc: 'golang.org/x/tools/cmd/goyacc',
  'go-bindata': 'github.com/go-bindata/go-bindata/go-bindata@v3.1.2+incompatible',
  statik: 'github.com/rakyll/statik@v0.1.8',
};
/** A release of x/tools reads the code only of Go's releases of about its time. */
const TOOLS = [
  { since: '1.24', version: 'v0.38.0' },
  { since: '1.19', version: 'v0.24.1' },
  { since: '1.16', version: 'v0.1.12' },
];
const UBER_MOCKGEN = 'go.uber.org/mock/mockgen';
const IGNORES_CODE = /^[^#!\n]*(\.go|mocks?\/?|fakes\/?|generated\/?|statik\/?)\s*$/m;

/** Installs the generators, and runs them. It runs in every state, as a patch may change what they read. */
export async function generateSteps(
  project: Project,
  module: string,
  goVersion: string,
): Promise<{ prepare: Step[]; build: Step[] }> {
  const ignored = project.base.paths.filter((path) => posix.basename(path) === '.gitignore' && !isVendored(path));
  const rules = await Promise.all(ignored.map((path) => readText(project.base, path)));
  const lines = IGNORES_CODE.test(rules.join('\n')) ? await project.grep('^//go:generate ', '.go') : [];
  const known = new RegExp(`^//go:generate (go run|go tool|${Object.keys(GENERATORS).join('|')}) `);
  const usable = lines.filter(({ path, line }) => isUnder(path, module) && !isVendored(path) && known.test(line));
  const release = TOOLS.find(({ since }) => compareVersions(goVersion, since) >= 0)?.version;
  // An older Go cannot install a tool apart from the module.
  if (usable.length === 0 || !release) return { prepare: [], build: [] };

  const manifest = (await readText(project.base, posix.join(module, 'go.mod'))) ?? '';
  const tools = unique(usable.flatMap(({ line }) => GENERATORS[line.split(' ')[1] ?? ''] ?? []));
  const uber = /go\.uber\.org\/mock (v[\w.-]+)/.exec(manifest)?.[1];
  const installs = tools.map((tool) =>
    uber && tool.includes('mockgen') ? `${UBER_MOCKGEN}@${uber}` : tool.includes('@') ? tool : `${tool}@${release}`,
  );
  const folders = unique(usable.map(({ path }) => `./${posix.relative(module, posix.dirname(path))}`)).sort();
  return {
    prepare: installs.map((tool) => step(`GOFLAGS= GOBIN=/usr/local/bin ${shellWords('go', 'install', tool)}`)),
    build: [step(shellWords('go', 'generate', `-run=${known.source}`, ...folders), module)],
  };
}

/** The repairs that put a file where a `go:embed` line finds none, as for a web page that another tool builds. */
export function embedRepairs(log: string): string[] {
  const found = [
    ...log.matchAll(/([\w./-]+\.go):\d+:\d+: pattern (?:all:)?([\w.*/-]+): (?:no matching files|cannot embed)/g),
  ];
  return unique(found.map(([, file = '', pattern = '']) => `embed ${posix.join(posix.dirname(file), pattern)}`));
}

export function placeholderSteps(repairs: readonly string[], module: string): Step[] {
  return captures(namedBy(repairs, 'embed').join('\n'), /^(\w[\w.*/-]*)$/gm).map((pattern) => {
    const path = pattern.replaceAll('*', 'placeholder');
    const file = posix.extname(path) || pattern.endsWith('*') ? path : posix.join(path, 'index.html');
    return step(shellWords('install', '-D', '-m644', '/dev/null', file), module);
  });
}
