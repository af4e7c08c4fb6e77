import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { captures, unique } from '../../core/util/text.ts';
import { readText } from '../../core/util/tree.ts';
import { step, testCommand } from '../shared/plan.ts';
import { optionsForTouched } from './automake-options.ts';
import { autoconfNeeds, orListing } from './build-needs.ts';
import { JOBS, QUICK_TO_COMPILE, type BuildSystem, type NativeBuild, type Setting } from './build-system.ts';
import { BUILD_FILES } from './files.ts';
import { chooseHarness } from './harness/index.ts';
import { planMake } from './make.ts';

/** What a configure.ac, or the files beside it, call for. */
const TOOLS: [RegExp, string[]][] = [
  [/LT_INIT|A[CM]_PROG_LIBTOOL/, ['libtool']],
  [/\bAX_\w+/, ['autoconf-archive']],
  [/AM_GNU_GETTEXT|AM_ICONV/, ['gettext', 'autopoint']],
  [/GTK_DOC_CHECK/, ['gtk-doc-tools']],
  [/IT_PROG_INTLTOOL/, ['intltool']],
  [/AM_PATH_GLIB|GLIB_GSETTINGS|AM_GLIB_/, ['libglib2.0-dev']],
  [/AM_PATH_CHECK/, ['check']],
  [/AM_PATH_LIBGCRYPT/, ['libgcrypt20-dev']],
  [/AM_PATH_XML2/, ['libxml2-dev']],
  [/AC_PROG_YACC|AX_PROG_BISON/, ['bison']],
  [/A[CM]_PROG_LEX|\bflex\b/, ['flex']],
];

export const autotools: BuildSystem = {
  name: 'Autotools',
  files: BUILD_FILES.autotools,
  inCi: /^(autoreconf|autogen\.sh|configure|bootstrap|buildconf)$/,
  async plan(setting) {
    const { project, root, repairs } = setting;
    const { base } = project;
    const source =
      BUILD_FILES.autotools.map((name) => posix.join(root, name)).find((path) => base.paths.includes(path)) ?? '';
    const text = (await readText(base, source)) ?? '';
    const features = captures(text, /AC_ARG_ENABLE\(\s*\[?([\w-]+)/g);
    const options = unique([
      ...features.filter((name) => /^(unit-?)?test(s|ing)?$/.test(name)).map((name) => `--enable-${name}`),
      ...features
        .filter((name) => /^(docs?|documentation|man(pages)?|valgrind|werror|fatal-warnings)$/.test(name))
        .map((name) => `--disable-${name}`),
      ...(await optionsForTouched(setting, text)),
    ]);
    const script = ['autogen.sh', 'bootstrap', 'bootstrap.sh', 'buildconf'].find((name) =>
      base.paths.includes(posix.join(root, name)),
    );
    // Without Automake, the script is usually kept in the repository, and may need the Autoconf of its day.
    const isKept = base.paths.includes(posix.join(root, 'configure')) && !text.includes('AM_INIT_AUTOMAKE');
    const generate =
      isKept && !repairs.includes('plain-autoreconf')
        ? 'chmod +x configure'
        : script && !repairs.includes('plain-autoreconf')
          ? `NOCONFIGURE=1 bash ./${script}`
          : 'autoreconf --force --install';
    const isStatic = /LT_INIT|PROG_LIBTOOL/.test(text) && !repairs.includes('shared-libraries');
    // Libtool would otherwise compile every file twice.
    const configure = shellWords(
      './configure',
      ...(isStatic ? ['--disable-shared'] : []),
      ...options,
      ...QUICK_TO_COMPILE,
    );
    const configuring = step(orListing(`${generate} && ${configure}`, autoconfNeeds(text), project), root);
    const tests = text.includes('AM_INIT_AUTOMAKE') ? await planAutomake(setting) : await planMake(setting, true);
    return (
      tests && {
        ...tests,
        readsTags: /git-version-gen|\bdescribe\b/.test(text),
        systemPackages: [
          'autoconf',
          'automake',
          ...TOOLS.flatMap(([sign, packages]) => (sign.test(text) ? packages : [])),
          ...(tests.systemPackages ?? []),
        ],
        prepare: [configuring, ...(tests.prepare ?? [])],
        evidence: [
          ...(options.length > 0 ? [{ choice: 'options', value: options.join(' '), source }] : []),
          ...tests.evidence,
        ],
      }
    );
  },
};

async function planAutomake(setting: Setting): Promise<NativeBuild> {
  const { root, ci } = setting;
  const make = `make ${JOBS}`;
  const harness = await chooseHarness(setting, root, /\.(am|mk)$/);
  if (harness) return { ...harness, build: [step(make, root)] };
  // Each run builds them too, and goes on past one that does not compile.
  const isAhead = !setting.repairs.includes('touched-tests');
  return {
    prepare: [step(isAhead ? `${make} && ${make} check TESTS= --old-file=check-local` : make, root)],
    build: [step(make, root)],
    tests: [testCommand('automake', ['make'], { cwd: root, env: ci?.env ?? {} })],
    evidence: [],
  };
}
