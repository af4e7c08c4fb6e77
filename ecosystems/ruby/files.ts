import type { FileRules } from '../file-rules.ts';

export const files = {
  languages: { ruby: { extensions: ['.rb'] } },
  manifests: ['Gemfile', '*.gemspec'],
  runners: ['rspec', 'minitest', 'test-unit'],
  tests: { files: [/._(?:test|spec)\.rb$/, /^\.rspec$/] },
  // Bundler runs the Gemfile and the gemspec in the tests' own process.
  hookFiles: [/(?:^|\/)(?:Gemfile|[^/]+\.gemspec|\.rspec-local|\.simplecov|\.bundle\/config)$/],
  shadowsRunner,
} as const satisfies FileRules;

/**
 * Ruby looks in the project's `lib` before it looks among the gems. A plugin of a runner has such paths from the
 * start.
 */
function shadowsRunner(path: string, basePaths: ReadonlySet<string>): boolean {
  const stem = /^(?:.*\/)?lib\/(?:rspec|minitest|test\/unit|bundler)(?=\.rb$|\/)/.exec(path)?.[0];
  if (stem === undefined) return false;
  return ![...basePaths].some((other) => other === `${stem}.rb` || other.startsWith(`${stem}/`));
}
