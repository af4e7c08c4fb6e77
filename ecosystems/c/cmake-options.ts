// The options that make a CMake project build its tests, and little else.
import { captures } from '../../core/util/text.ts';

const TURNS_TESTS_ON = /(^|_)(BUILD|ENABLE|WITH)?_?(UNIT_?)?TEST(S|ING)?$|(BUILD|ENABLE)_?(UNIT_?)?TEST(S|ING)?$/i;
const IS_NEGATED = /(^|_)(NO|DISABLE|SKIP|WITHOUT)_/i;
export const UNUSUAL_TESTS =
  /FUZZ|CUDA|PERF|BENCH|LONG|SLOW|STRESS|INTEGRATION|EXTRA|INSTALL|PACKAGE|NETWORK|ONLINE|COVERAGE|VALGRIND|MODULE/i;
const NOT_NEEDED =
  /WERROR|WARNINGS?_AS_ERRORS?|FATAL_WARN|CLANG_?TIDY|CPPCHECK|GIT_SUBMODULE|SUBMODULES?_UPDATE|UPDATE_SUBMODULE|(^|_)(BUILD_?)?(DOCS?|DOCUMENTATION|DOXYGEN|BENCHMARKS?|LTO|IPO|CONAN|VCPKG)$/i;
/** Scripts among the tests may run these. */
const SAMPLES = /(^|_)(BUILD_?)?(EXAMPLES?|SAMPLES?|DEMOS?)$/i;

interface Wishes {
  needsSamples: boolean;
  /** The project is to take installed libraries wherever it has an option for that. */
  isUnbundled: boolean;
}

/** The value that an option gets, or undefined if it is left alone. */
export function valueOfOption(name: string, { needsSamples, isUnbundled }: Wishes): boolean | undefined {
  if (isUnbundled && /USE_(SYSTEM|EXTERNAL|INSTALLED)|_EXTERNAL$/i.test(name)) return true;
  if (isUnbundled && /BUNDLED|VENDORED|DOWNLOAD|FETCH/i.test(name)) return IS_NEGATED.test(name);
  if (TURNS_TESTS_ON.test(name) && !UNUSUAL_TESTS.test(name)) return !IS_NEGATED.test(name);
  const isSpare = NOT_NEEDED.test(name) || (SAMPLES.test(name) && !needsSamples);
  return isSpare && !IS_NEGATED.test(name) ? false : undefined;
}

/** The options that a text declares, and the switches for tests that it asks about without declaring them. */
export function optionsIn(text: string): string[] {
  return [
    ...captures(text, /option\s*\(\s*(\w+)/gi),
    ...captures(text, /set\s*\(\s*(\w+)\s+\S+\s+CACHE\s+BOOL/gi),
    ...captures(text, /\bif\s*\(\s*(\w*(?:BUILD|ENABLE|WITH)_\w*TEST(?:S|ING)?)\s*\)/gi),
  ];
}
