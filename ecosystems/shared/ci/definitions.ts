import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { readData, type Tree } from '../../../core/util/tree.ts';
import type { Load } from './draft.ts';

/** Best first. The last three describe a developer's machine, and count only where CI says nothing. */
const KINDS = [
  { kind: 'actions', path: /^\.github\/workflows\/[^/]+\.ya?ml$/ },
  { kind: 'circle', path: /^(\.circleci\/config|circle)\.ya?ml$/ },
  { kind: 'travis', path: /^\.travis\.ya?ml$/ },
  { kind: 'gitlab', path: /^\.gitlab-ci\.ya?ml$/ },
  {
    kind: 'azure',
    path: /^(\.?(ci|build|azure)\/)?\.?azure-pipelines[^/]*\.ya?ml$|^\.azure(-pipelines)?\/[^/]+\.ya?ml$/,
  },
  {
    kind: 'dockerfile',
    path: /^(\.?(ci|docker)\/)?(Dockerfile[.-](tests?|testing|ci|dev)|(tests?|ci|dev)\.[Dd]ockerfile)$|^\.?(tests?|ci)\/Dockerfile$/,
  },
  { kind: 'compose', path: /^(\.?(tests?|ci|docker|dev|devcontainer|scripts)\/)?(docker-)?compose[^/]*\.ya?ml$/ },
  { kind: 'devcontainer', path: /^\.devcontainer(\/devcontainer)?\.json$/ },
] as const;

export interface Definition {
  source: string;
  kind: (typeof KINDS)[number]['kind'];
}

/** A file with such a name often uses a toolchain that the tests never ran on. */
const NOT_FOR_TESTS = /release|publish|deploy|codeql|fuzz|lint|docs?\b|\bprod(uction)?\b/i;

export function isCi({ kind }: Pick<Definition, 'kind'>): boolean {
  return kind !== 'dockerfile' && kind !== 'compose' && kind !== 'devcontainer';
}

/** The files that may say how the tests run. */
export function findDefinitions({ paths }: Tree): Definition[] {
  const candidates = paths.filter((path) => /(\.ya?ml|\.json)$|ockerfile/.test(path));
  return KINDS.flatMap(({ kind, path }) =>
    candidates
      .filter((source) => path.test(source) && (/test|\bci\b/i.test(source) || !NOT_FOR_TESTS.test(source)))
      .map((source) => ({ source, kind })),
  );
}

/** Every scalar is a string, so that 3.10 stays 3.10. CI systems allow a key twice, and many aliases. */
function parse(text: string): unknown {
  const options = { merge: true, uniqueKeys: false, maxAliasCount: 2000 };
  // An alias may stand inside its own anchor, which JSON refuses.
  return JSON.parse(JSON.stringify(parseYaml(text, { ...options, schema: 'failsafe', logLevel: 'error' })));
}

export function loaderOf(tree: Tree): Load {
  const documents = new Map<string, Promise<unknown>>();
  return (path) => {
    const document = documents.get(path) ?? readData(tree, path, parse, z.unknown());
    documents.set(path, document);
    return document;
  };
}
