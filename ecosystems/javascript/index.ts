import { without } from '../../core/util/text.ts';
import type { Ecosystem, StoredLockfile } from '../ecosystem.ts';
import { diagnose, REPAIRS, type Repair } from './diagnose.ts';
import { files, SOURCE } from './files.ts';
import { SUBSTITUTES } from './install-program.ts';
import { describeStandIns, leftOutIn } from './install/substitutes.ts';
import { mutation } from './mutation.ts';
import { ownPackages } from './own-packages.ts';
import { derive } from './recipe.ts';
import { missedIn, suggest } from './suggest.ts';
import { watcher } from './watch/index.ts';

const recordIn = (lockfiles: readonly StoredLockfile[]) =>
  lockfiles.find(({ path }) => path === SUBSTITUTES.path)?.content.toString() ?? '{}';

export const javascript: Ecosystem<Repair> = {
  name: 'javascript',
  files,
  isTestSource: (path) => SOURCE.test(path),
  leastSecondsFor: () => 0.1,
  derive,
  ownPackages,
  watcher,
  standInsIn: (lockfiles) => describeStandIns(recordIn(lockfiles)),
  leftOutMissedIn(log, lockfiles) {
    const missed = missedIn(log);
    return without(missed, leftOutIn(recordIn(lockfiles))).length === 0 ? missed : [];
  },
  diagnose,
  suggest,
  repairs: REPAIRS,
  mutation,
  registryCheck: 'npm view --fetch-retries 0 semver@5.0.0 version',
};
