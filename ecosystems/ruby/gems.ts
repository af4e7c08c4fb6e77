// A Gemfile and a gemspec are a stranger's programs. They are only searched as text here, and run only in a container.
import type { OwnPackage } from '../../core/image/copies.ts';
import { captures, escapePattern } from '../../core/util/text.ts';
import { fileIn, folderPath, readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { fixedPackages, sourcesUnder } from '../shared/own-packages.ts';

export interface Gem {
  name: string;
  /** Such as `~> 3.1`. */
  constraints: string[];
}

export interface Manifests {
  /** The name of the project's own gem. */
  own?: string;
  gems: Gem[];
  /** The lowest version of Ruby that they allow. */
  leastRuby?: string;
  /** Whether the Gemfile names a server. If not, Bundler takes only the gems that are installed. */
  hasSource: boolean;
}

const NAME = String.raw`[A-Za-z\d][\w.-]*`;
const DEPENDENCY = new RegExp(
  String.raw`^[ \t]*(?:gem|\w+\.add_(?:runtime_|development_)?dependency)[ (]+(?:["']|%q<)(${NAME})["'>](.*)`,
  'gm',
);
const CONSTRAINT = /[,[]\s*["']((?:[~<>!]?=|~>|[<>])? *\d[\w.]*)(?=["'])/g;
const NOT_FROM_SERVER = /\b(?:git|github|path|platforms?)(?::| *=>)/;

async function codeIn(tree: Tree, folder: string, name: string): Promise<string> {
  const text = await readText(tree, fileIn(tree, folder, [name]) ?? '');
  return text?.replace(/(?:^|\s)#(?!\{).*/gm, '') ?? '';
}

/** What a folder's Gemfile and gemspec say in plain strings. Whatever they compute is left to Bundler. */
export async function readManifests(tree: Tree, folder: string): Promise<Manifests> {
  const gemfile = await codeIn(tree, folder, 'Gemfile');
  const gemspec = await codeIn(tree, folder, '*.gemspec');
  const stated = new RegExp(String.raw`(?:\.name\s*=|Specification\.new)[\s(]*["'](${NAME})["']`).exec(gemspec)?.[1];
  const own =
    stated ?? new RegExp(String.raw`(${NAME})\.gemspec$`).exec(fileIn(tree, folder, ['*.gemspec']) ?? '')?.[1];
  // The Gemfile comes last, as its constraint on a gem takes the place of the gemspec's.
  const declared = [...`${gemspec}\n${gemfile}`.matchAll(DEPENDENCY)]
    .filter(([, name, rest = '']) => name !== own && !NOT_FROM_SERVER.test(rest))
    .map(([, name = '', rest]) => ({ name, constraints: captures(rest, CONSTRAINT) }));
  return {
    own,
    gems: [...new Map(declared.map((gem) => [gem.name, gem])).values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    leastRuby: /(?:required_ruby_version\s*=|^ruby\b)[^"'\n]*["'][~>= ]*(\d+\.\d+)/m.exec(
      `${gemfile}\n${gemspec}`,
    )?.[1],
    hasSource: /^\s*source\b/m.test(gemfile),
  };
}

/** Ruby itself comes with gems such as rake and minitest, so an image may hold a release that no recipe asked for. */
export async function ownPackages(project: Project): Promise<OwnPackage[]> {
  const packages: OwnPackage[] = [];
  for (const folder of fixedPackages(project, ['*.gemspec'])) {
    const { own } = await readManifests(project.base, folder);
    const source = folderPath(folder, 'lib');
    const files = sourcesUnder(project, source);
    if (!own || files.length === 0) continue;
    const place = String.raw`/gems/${escapePattern(own)}-\d[^/]*/lib`;
    // No version is given, since a gemspec computes it. Any release then counts as later.
    packages.push({ place, source, files });
  }
  return packages;
}
