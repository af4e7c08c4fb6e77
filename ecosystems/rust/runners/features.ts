import { dirname } from 'node:path';
import { glob } from '../../../grader/paths.ts';
import { readReport } from '../../../grader/runner.ts';

interface Package {
  name: string;
  features: Record<string, unknown>;
  dependencies: { name: string; rename?: string | null }[];
}

export function featuresIn(argv: readonly string[]): string[] {
  return argv.flatMap((word) => /^--features=(.*)/.exec(word)?.[1]?.split(/[ ,]/) ?? []);
}

/** Cargo refuses a feature that none of the packages has, as it does a fix's new one before the fix. */
export function withFeaturesOf(packages: Package[], argv: string[]): string[] {
  function isKnown(feature: string): boolean {
    const [name = '', owner] = feature.split('/').reverse();
    const has = ({ features, dependencies }: Package) =>
      name in features || dependencies.some((dependency) => (dependency.rename ?? dependency.name) === name);
    const named = packages.filter((each) => each.name === owner);
    // Any other prefix is a dependency's name.
    return owner && named.length === 0
      ? packages.some(({ dependencies }) => dependencies.some((each) => each.name === owner))
      : (owner ? named : packages).some(has);
  }
  return argv.flatMap((word) => {
    const features = /^--features=(.*)/.exec(word)?.[1]?.split(/[ ,]/).filter(isKnown);
    return !features ? word : features.length > 0 ? `--features=${features.join(',')}` : [];
  });
}

/** Whether the test program that begins in a file has code behind one of these features. */
export function isGatedOn(features: readonly string[], root: string): boolean {
  if (features.length === 0) return false;
  const files = /\/(lib|main|mod)\.rs$/.test(root) ? glob(['**/*.rs'], dirname(root)) : [root];
  const gates = features.map((name) => `feature="${name.replace(/.*\//, '')}"`);
  return files.some((path) => gates.some((gate) => readReport(path).replaceAll(' ', '').includes(gate)));
}
