import { posix } from 'node:path';
import { groupBy } from '../../core/util/groups.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { diagnose, REPAIRS } from './diagnose.ts';
import { files } from './files.ts';
import { derive } from './recipe.ts';

export const go: Ecosystem = {
  name: 'go',
  files,
  isTestSource: (path) => path.endsWith('_test.go') && !/(^|\/)(vendor|testdata)\//.test(path),
  leastSecondsFor: () => 0.6,
  testUnits: (sources) => [...groupBy(sources, (path) => posix.dirname(path)).values()],
  derive,
  diagnose,
  repairs: REPAIRS,
  registryCheck: 'cd /tmp && GOSUMDB=off GO111MODULE=on go list -m golang.org/x/text@v0.3.0',
};
