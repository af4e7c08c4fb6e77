// What a JavaScript recipe takes from the test job in CI.
import { posix } from 'node:path';
import type { Evidence } from '../../core/image/recipe.ts';
import type { Tree } from '../../core/util/tree.ts';
import type { CiCommand } from '../shared/ci/jobs.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { splitId, type Wanted } from './install/specs.ts';

export interface CiNeeds {
  /** For the tests. */
  env: Record<string, string>;
  systemPackages: string[];
  /** What the job installs by name, whether globally or not. */
  packages: Wanted[];
  evidence: Evidence[];
}

const MANAGER = /^(npm|yarn|pnpm|bun)$/;
const RUNNER = /^(jest|vitest|_?mocha|ava|tape?|jasmine|karma|lab|uvu|qunit|grunt|gulp)$/;
const TEST_SCRIPT = /^(t|(ci[:-])?(tests?|cover(age)?)([:-].+)?|unit)$/;
/** These send the tests to browsers on other machines. */
const FOR_REMOTE_BROWSERS = /SAUCE|BROWSER/i;

function isTest({ words }: CiCommand): boolean {
  const [program = '', ...args] = words;
  if (args.some((word) => /^(i|install|add)$/.test(word))) return false;
  const runsScript = (MANAGER.test(program) || program === 'make') && args.some((word) => TEST_SCRIPT.test(word));
  return runsScript || words.slice(0, 3).some((word) => RUNNER.test(posix.basename(word)));
}

function packagesIn({ words: [program = '', ...args] }: CiCommand): Wanted[] {
  const verb = args.findIndex((word) => /^(i|install|add)$/.test(word));
  const named = MANAGER.test(program) && verb >= 0 ? args.slice(verb + 1) : [];
  return named.filter((word) => /^(@[\w.-]+\/)?\w[\w.-]*(@[\w.^~*-]*)?$/.test(word)).map(splitId);
}

/** Most variables that start with `NODE` are for CI's own Node, but these two change what tests do. */
function nodeVariables({ NODE_ENV, NODE_OPTIONS }: Partial<CiCommand['env']> = {}): Record<string, string> {
  const modules = '--experimental-vm-modules';
  return {
    ...(NODE_ENV === 'test' && { NODE_ENV }),
    ...(NODE_OPTIONS?.includes(modules) && { NODE_OPTIONS: modules }),
  };
}

export async function readCi(tree: Tree): Promise<CiNeeds> {
  const call = await findTestCall(tree, isTest);
  if (!call) return { env: {}, systemPackages: [], packages: [], evidence: [] };
  const own = Object.entries(call.env).filter(([name]) => !FOR_REMOTE_BROWSERS.test(name));
  return {
    env: { ...Object.fromEntries(own), ...nodeVariables(call.job.find(isTest)?.env) },
    systemPackages: call.systemPackages,
    packages: call.job.flatMap(packagesIn),
    evidence: call.evidence,
  };
}
