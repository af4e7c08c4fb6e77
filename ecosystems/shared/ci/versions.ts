import type { Tree } from '../../../core/util/tree.ts';
import type { Choice } from '../release-lines.ts';
import { isCi } from './definitions.ts';
import { readCiFiles } from './jobs.ts';

/**
 * Every version of a toolchain in the CI files that run tests: the values under a key such as `python-version`, and the
 * versions of images and set-up steps. If CI names none, those of the project's containers count.
 */
export async function versionsInCi(tree: Tree, key: RegExp): Promise<Choice[]> {
  function valuesIn(value: unknown, isUnderKey: boolean): string[] {
    if (typeof value === 'string') return isUnderKey && !value.includes('${{') ? [value] : [];
    if (Array.isArray(value)) return value.flatMap((item) => valuesIn(item, isUnderKey));
    // An orb has a version of its own.
    return Object.entries(value ?? {}).flatMap(([name, item]) =>
      name === 'orbs' ? [] : valuesIn(item, key.test(name)),
    );
  }
  const files = (await readCiFiles(tree)).map(({ source, kind, document, drafts }) => {
    const runsTests = /test|cover|tox|nox|mvn|gradle/.test(
      JSON.stringify([document, drafts.map(({ scripts }) => scripts)]),
    );
    const tools = drafts.flatMap((draft) => draft.tools).filter(({ name }) => key.test(name));
    const versions = new Set([...valuesIn(document, false), ...tools.map(({ version }) => version)]);
    const counts = kind !== 'actions' || runsTests;
    return { kind, choices: counts ? [...versions].map((version) => ({ version, source })) : [] };
  });
  const inCi = files.filter(isCi).flatMap(({ choices }) => choices);
  return inCi.length > 0 ? inCi : files.flatMap(({ choices }) => choices);
}
