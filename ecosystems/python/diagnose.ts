import type { Cause } from '../../core/domain/vocabulary.ts';
import { captures, unique } from '../../core/util/text.ts';
import { defaultCause, matchCause, type Failure, type LogPattern } from '../ecosystem.ts';
import { NEWER, OLDER } from '../shared/release-lines.ts';

export const REPAIRS: Partial<Record<Cause, string[]>> = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': NEWER,
  'toolchain-too-new': OLDER,
  'peer-conflict': ['merge-date', 'loose-versions', 'a-year-later', 'newer-toolchain'],
  'package-not-found': ['merge-date', 'a-year-later', 'loose-versions'],
  'install-script': ['plain-pip', 'older-toolchain', 'a-year-later', 'loose-versions'],
  'compile-error': ['newer-build-tools', 'no-editable-install', 'older-toolchain'],
  'missing-dependency': ['all-extras', 'own-folders'],
  'warnings-as-errors': ['allow-warnings'],
  'tests-not-run': ['own-folders', 'all-extras', 'merge-date', 'older-toolchain', 'other-runner'],
  'no-passing-tests': ['own-folders', 'all-extras', 'merge-date', 'older-toolchain', 'a-year-later', 'other-runner'],
  unknown: ['merge-date', 'loose-versions', 'plain-pip', 'older-toolchain'],
};

const INSTALL_PATTERNS: LogPattern[] = [
  { cause: 'registry-error', pattern: /Request failed after \d+ retries|HTTP status server error|429 Too Many/ },
  { cause: 'toolchain-too-old', pattern: /does not satisfy Python ?>|requires a different Python/ },
  {
    cause: 'package-not-found',
    pattern: /not found in the package registry|there (are no versions|is no version) of|No matching distribution/,
  },
  { cause: 'peer-conflict', pattern: /No solution found when resolving|ResolutionImpossible/ },
];

const CODE_PATTERNS: LogPattern[] = [
  {
    cause: 'toolchain-too-new',
    pattern:
      /from 'collections'|'collections' has no attribute|No module named '(imp|distutils|asyncore|cgi)'|'inspect' has no attribute|required field "\w+" missing from|Missing parentheses in call to 'print'/,
  },
  {
    cause: 'toolchain-too-old',
    pattern:
      /future feature \w+ is not defined|'type' object is not subscriptable|unsupported operand type\(s\) for \|/,
  },
  {
    cause: 'missing-dependency',
    pattern: /No module named|unrecognized arguments: -|Unknown config option|could not import '/,
  },
  { cause: 'warnings-as-errors', pattern: /^E +\S*(Deprecation|Future|Import)Warning/m },
];

export function diagnose(failure: Failure): Cause | 'registry-error' {
  const { at, log } = failure;
  if (at === 'tests') return matchCause(CODE_PATTERNS, log) ?? defaultCause(failure);
  const cause = matchCause(INSTALL_PATTERNS, log.replace(/\s+/g, ' '));
  if (cause) return cause;
  return /Failed to (download and )?build `[\w.-]+==/.test(log)
    ? 'install-script'
    : (matchCause(CODE_PATTERNS, log) ?? defaultCause(failure));
}

/** The packages whose name is not that of their module. */
const PACKAGE_OF_MODULE: Record<string, string | undefined> = {
  attr: 'attrs',
  bs4: 'beautifulsoup4',
  cv2: 'opencv-python-headless',
  Crypto: 'pycryptodome',
  dateutil: 'python-dateutil',
  dotenv: 'python-dotenv',
  git: 'gitpython',
  jwt: 'pyjwt',
  OpenSSL: 'pyopenssl',
  PIL: 'pillow',
  pkg_resources: 'setuptools',
  serial: 'pyserial',
  skimage: 'scikit-image',
  sklearn: 'scikit-learn',
  yaml: 'pyyaml',
  zmq: 'pyzmq',
  rest_framework: 'djangorestframework',
};

const PLUGINS: [RegExp, string][] = [
  [/--(no-)?cov\b/, 'pytest-cov'],
  [/(^|[\s"'])(-n\s*(auto|\d)|--numprocesses|--dist\b)/, 'pytest-xdist'],
  [/--timeout\b|option: timeout/, 'pytest-timeout'],
  [/--benchmark-|fixture 'benchmark'/, 'pytest-benchmark'],
  [/asyncio[-_]mode/, 'pytest-asyncio'],
  [/DJANGO_SETTINGS_MODULE|--reuse-db/, 'pytest-django'],
  [/fixture 'mocker'/, 'pytest-mock'],
  [/--reruns\b/, 'pytest-rerunfailures'],
];

/** The pytest plugins that these settings, or this error message, call for. */
export function pluginsFor(text: string): string[] {
  return PLUGINS.filter(([sign]) => sign.test(text)).map(([, name]) => name);
}

export function suggest({ log }: Failure): string[] {
  const modules = captures(log, /(?:No module named|could not import) '?([A-Za-z]\w*)(?![\w.])/g);
  const complaints = log.match(/(unrecognized arguments:|Unknown config option|fixture '\w+' not found).*/g) ?? [];
  const packages = unique([
    ...modules.map((name) => PACKAGE_OF_MODULE[name] ?? name),
    ...pluginsFor(complaints.join('\n')),
  ]);
  const flat = log.replace(/\s+/g, ' ');
  return [
    ...packages.slice(0, 8).map((name) => `add ${name}`),
    ...captures(flat, /Because ([\w.-]+) was not found in the package registry/g).map((name) => `drop ${name}`),
    // A package that was taken down and uploaded again has lost its dates.
    ...captures(flat, /there (?:are no versions|is no version) of ([\w.-]+)/g).map((name) => `undate ${name}`),
    ...captures(flat, /Failed to (?:download and )?build `([\w.-]+)==/g).map((name) => `loosen ${name}`),
  ];
}
