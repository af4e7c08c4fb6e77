import type { Tree } from '../../../core/util/tree.ts';
import type { Choice } from '../release-lines.ts';
import { readDefinitions } from './definitions.ts';

/** Every value under a key such as `python-version`, in steps and matrices alike, of the workflows that run tests. */
export async function versionsInCi(tree: Tree, key: RegExp): Promise<Choice[]> {
  function valuesIn(value: unknown, isUnderKey: boolean): string[] {
    if (typeof value === 'string') return isUnderKey ? [value] : [];
    if (Array.isArray(value)) return value.flatMap((item) => valuesIn(item, isUnderKey));
    return Object.entries(value ?? {}).flatMap(([name, item]) => valuesIn(item, key.test(name)));
  }
  const runsTests = (document: unknown) => /test|cover|tox|nox|mvn|gradle/.test(JSON.stringify(document ?? ''));
  return (await readDefinitions(tree))
    .filter(({ source, document }) => source === '.travis.yml' || runsTests(document))
    .flatMap(({ source, document }) => valuesIn(document, false).map((version) => ({ version, source })));
}
