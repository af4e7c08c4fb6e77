import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { readData, type Tree } from '../../../core/util/tree.ts';

const DEFINITION = /^(\.github\/workflows\/[^/]+|\.travis|\.circleci\/config)\.ya?ml$/;
/** A workflow with such a name often uses a toolchain that the tests never ran on. */
const NOT_FOR_TESTS = /release|publish|deploy|codeql|fuzz|lint|docs?\b/i;

/** The CI files that may run tests. Every scalar in them is a string, so that 3.10 stays 3.10. */
export async function readDefinitions(tree: Tree): Promise<{ source: string; document: unknown }[]> {
  const sources = tree.paths.filter(
    (path) => DEFINITION.test(path) && (/test/i.test(path) || !NOT_FOR_TESTS.test(path)),
  );
  const parse = (text: string): unknown => parseYaml(text, { schema: 'failsafe', merge: true, logLevel: 'error' });
  return Promise.all(
    sources.map(async (source) => ({ source, document: await readData(tree, source, parse, z.unknown()) })),
  );
}
