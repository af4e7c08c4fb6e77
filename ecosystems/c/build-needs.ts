// The headers, libraries and programs without which a project's build files refuse to go on.
import { posix } from 'node:path';
import { captures } from '../../core/util/text.ts';
import type { Project } from '../ecosystem.ts';
import { listNeeds, type Need } from '../shared/system-needs.ts';
import type { Command } from './cmake-files.ts';

/** The image has these, or the tests can do without them. */
const NOT_SOUGHT =
  /^(threads|pthread|m|c|dl|rt|util|atomic|intl|iconv|openmp|git|perl|pkgconfig|cuda.*|hip|doxygen|sphinx.*|latex|ccache|clang.*|valgrind|[gl]cov.*|genhtml|cppcheck|matlab|socket|nsl|ws2_32|windows\.h)$/i;

/** Other C libraries in Debian have these headers too, and would be installed for them. */
const OF_LIBC =
  /^(sys\/(types|stat|time|socket|wait|ioctl|mman|param|select|resource)|arpa\/inet|netinet\/in|std(arg|bool|def|int|io|lib)|strings?|assert|c?time|ctype|unistd|inttypes|errno|fcntl|limits|locale|math|netdb|signal|pthread|dlfcn|dirent|poll|wchar)\.h$/;

/** Runs a command that configures a build. If it fails, its log ends with what the build files look for. */
export function orListing(command: string, needs: readonly Need[], { name: repository }: Project): string {
  // Debian's package of the project itself may be a later release.
  const bare = (name: string) =>
    posix
      .basename(name)
      .toLowerCase()
      .replace(/^lib|\.h(pp)?$/g, '');
  const sought = needs.filter(
    ({ name }) =>
      /^\w[\w+./-]*$/.test(name) && !NOT_SOUGHT.test(name) && !OF_LIBC.test(name) && bare(name) !== bare(repository),
  );
  return sought.length > 0 ? `${command} || (${listNeeds(sought)} && false)` : command;
}

const isKeyword = (word: string) => /^[A-Z_]{4,}$/.test(word);
const moduleOf = (word: string) => word.replace(/\s*[<>=].*/, '');

export function cmakeNeeds(commands: readonly Command[]): Need[] {
  const errors = commands.filter(
    ({ name, args, finding }) => name === 'message' && /_ERROR$/.test(args[0] ?? '') && !finding,
  );
  const mentions = (words: string[], name: string) =>
    words.some((word) => new RegExp(`^(\\$\\{)?${name.replace(/\W/g, '.')}(\\b|_)`, 'i').test(word));
  const inErrors = errors.flatMap(({ guards }) => guards);
  const inConditions = commands.flatMap(({ name, args, finding }) =>
    /^(else)?if$/.test(name) && !finding ? args : [],
  );
  // What no condition asks about is simply used.
  const isRequired = ({ name, args }: Command) => {
    const result = (name.startsWith('check_') ? args.at(-1) : args[0]) ?? '';
    const isUsed = !mentions(inConditions, result) && !name.startsWith('check_') && name !== 'find_program';
    return args.includes('REQUIRED') || mentions(inErrors, result) || isUsed;
  };
  const required = commands.filter((command) => !command.finding && isRequired(command));
  const packages = required.flatMap(({ name, args }) => (name === 'find_package' ? args.slice(0, 1) : []));
  // A project's own `Find` module tells which files make up a package.
  return [...required, ...commands.filter(({ finding }) => finding && packages.includes(finding))].flatMap(needsOf);
}

function needsOf({ name, args: [first = '', ...rest] }: Command): Need[] {
  const plain = rest.filter((word) => !isKeyword(word) && !/^\d/.test(word));
  const one = (kind: Need['kind'], word = plain[0]) => (word ? [{ kind, name: word }] : []);
  switch (name) {
    case 'find_package':
      if (first === 'Boost')
        return [...one('cmake-package', first), ...plain.flatMap((part) => one('cmake-package', `boost_${part}`))];
      if (/^Qt[56]$/.test(first)) return plain.flatMap((part) => one('cmake-package', first + part));
      return one('cmake-package', first);
    case 'pkg_check_modules':
      return plain.flatMap((word) => one('pkg-config', moduleOf(word)));
    case 'pkg_search_module':
      return one('pkg-config', moduleOf(plain[0] ?? ''));
    case 'find_path':
    case 'find_file':
      return one('header');
    case 'find_library':
      return one('library', plain[0]?.replace(/^lib|\.(so|a)$/g, ''));
    case 'find_program':
      return one('program');
    case 'check_include_file':
    case 'check_include_files':
    case 'check_include_file_cxx':
      return one('header', first);
    case 'check_library_exists':
      return one('library', first);
    default:
      return [];
  }
}

const MESON_KINDS = { dependency: 'pkg-config', find_library: 'library', find_program: 'program' } as const;

export function mesonNeeds(text: string): Need[] {
  return Object.entries(MESON_KINDS).flatMap(([call, kind]) =>
    [...text.replace(/#.*/g, '').matchAll(new RegExp(String.raw`\b${call}\s*\(\s*'([^']+)'([^)]*)`, 'g'))].flatMap(
      ([, name = '', options = '']) => (/required\s*:(?!\s*true)/.test(options) ? [] : { kind, name }),
    ),
  );
}

export function autoconfNeeds(text: string): Need[] {
  const calls = text
    .replace(/(\bdnl\b|^\s*#).*/gm, '')
    .split(/(?=\b(?:PKG_CHECK_MODULES|AC_(?:CHECK|SEARCH|PATH)_\w+)\()/);
  return calls.flatMap((call): Need[] => {
    const [macro = '', first = '', second = ''] = call
      .split(/[(,)]/, 3)
      .map((part) => part.replace(/[[\]\\]/g, ' ').trim());
    const named = (kind: Need['kind'], words: string, most?: number) =>
      captures(words, /(?<!\S)([A-Za-z][^\s<>=]*)/g)
        .slice(0, most)
        .map((name) => ({ kind, name }));
    // Given nothing to do if it fails, this macro ends with an error.
    const endsByDefault = /^PKG_CHECK_MODULES\([^,)]*,[^,)]*\)/.test(call);
    if (!endsByDefault && !/AC_MSG_(ERROR|FAILURE)/.test(call.split(/\n\s*\n/)[0] ?? '')) return [];
    if (macro === 'PKG_CHECK_MODULES') return named('pkg-config', second);
    if (/^AC_CHECK_HEADERS?$/.test(macro)) return named('header', first);
    if (macro === 'AC_CHECK_LIB') return named('library', first);
    if (macro === 'AC_SEARCH_LIBS') return named('library', second, 1);
    return /_PROGS?$/.test(macro) ? named('program', second, 1) : [];
  });
}
