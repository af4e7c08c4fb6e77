import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { captures } from '../../core/util/text.ts';
import { readText } from '../../core/util/tree.ts';
import { step, testCommand } from '../shared/plan.ts';
import { JOBS, type BuildSystem } from './build-system.ts';
import { BUILD_FILES } from './files.ts';

/** What a configure.ac, or the files beside it, call for. */
const TOOLS: [RegExp, string[]][] = [
  [/LT_INIT|A[CM]_PROG_LIBTOOL/, ['libtool']],
  [/\bAX_\w+/, ['autoconf-archive']],
  [/AM_GNU_GETTEXT|AM_ICONV/, ['gettext', 'autopoint']],
  [/AC_PROG_YACC|AX_PROG_BISON/, ['bison']],
  [/A[CM]_PROG_LEX|\bflex\b/, ['flex']],
];

export const autotools: BuildSystem = {
  name: 'Autotools',
  files: BUILD_FILES.autotools,
  inCi: /^(autoreconf|autogen\.sh|configure|bootstrap|buildconf)$/,
  async plan({ project: { base }, root, ci, repairs }) {
    const source =
      BUILD_FILES.autotools.map((name) => posix.join(root, name)).find((path) => base.paths.includes(path)) ?? '';
    const text = (await readText(base, source)) ?? '';
    const features = captures(text, /AC_ARG_ENABLE\(\s*\[?([\w-]+)/g);
    const options = [
      ...features.filter((name) => /^(unit-?)?test(s|ing)?$/.test(name)).map((name) => `--enable-${name}`),
      ...features
        .filter((name) => /^(docs?|documentation|man(pages)?|valgrind|werror|fatal-warnings)$/.test(name))
        .map((name) => `--disable-${name}`),
    ];
    const script = ['autogen.sh', 'bootstrap', 'bootstrap.sh', 'buildconf'].find((name) =>
      base.paths.includes(posix.join(root, name)),
    );
    const generate =
      script && !repairs.includes('plain-autoreconf')
        ? `NOCONFIGURE=1 bash ./${script}`
        : 'autoreconf --force --install';
    const make = `make ${JOBS}`;
    return {
      systemPackages: [
        'autoconf',
        'automake',
        ...TOOLS.flatMap(([sign, packages]) => (sign.test(text) ? packages : [])),
      ],
      prepare: [
        // Libtool would otherwise compile every file twice.
        step(
          `${generate} && ${shellWords('./configure', ...(/LT_INIT|PROG_LIBTOOL/.test(text) && !repairs.includes('shared-libraries') ? ['--disable-shared'] : []), ...options, 'CFLAGS=-O1', 'CXXFLAGS=-O0')}`,
          root,
        ),
        step(text.includes('AM_INIT_AUTOMAKE') ? `${make} && ${make} check TESTS= --old-file=check-local` : make, root),
      ],
      build: [step(make, root)],
      tests: [testCommand('automake', ['make'], { cwd: root, env: ci?.env ?? {} })],
      evidence: options.length > 0 ? [{ choice: 'options', value: options.join(' '), source }] : [],
    };
  },
};
