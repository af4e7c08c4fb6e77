// The plugins that pytest's settings and tests call for. The reporter drops an option that no plugin takes, so only
// those that change what tests do need be known.
import { captures, unique } from '../../core/util/text.ts';

interface Plugin {
  /** In options and settings. */
  settings?: RegExp;
  fixtures?: string[];
  marks?: string[];
}

const PLUGINS: Record<string, Plugin> = {
  'pytest-aiohttp': { fixtures: ['aiohttp_client', 'aiohttp_server', 'aiohttp_unused_port'] },
  'pytest-asyncio': { settings: /asyncio[-_](mode|default)/, marks: ['asyncio'], fixtures: ['unused_tcp_port'] },
  'pytest-benchmark': { settings: /--benchmark-/, fixtures: ['benchmark'] },
  'pytest-console-scripts': { fixtures: ['script_runner'] },
  'pytest-cov': { settings: /--(no-)?cov\b/ },
  'pytest-datadir': { fixtures: ['shared_datadir'] },
  'pytest-django': {
    settings: /DJANGO_SETTINGS_MODULE|--(reuse-db|ds\b|no-?migrations)|django_find_project/,
    marks: ['django_db'],
    fixtures: ['admin_client', 'django_user_model', 'django_assert_num_queries'],
  },
  'pytest-doctestplus': { settings: /doctest[-_]plus|--doctest-rst/ },
  'pytest-dotenv': { settings: /^env_files\s*=/m },
  'pytest-env': { settings: /^env\s*=|option: env$/m },
  'pytest-freezegun': { fixtures: ['freezer'], marks: ['freeze_time'] },
  'pytest-httpbin': { fixtures: ['httpbin', 'httpbin_secure'] },
  'pytest-httpserver': { fixtures: ['httpserver'] },
  'pytest-httpx': { fixtures: ['httpx_mock'] },
  'pytest-mock': { settings: /mock_use_standalone_module/, fixtures: ['mocker'] },
  'pytest-qt': { settings: /^qt_api\b/m, fixtures: ['qtbot'] },
  'pytest-recording': { settings: /--(record-mode|block-network)/ },
  'pytest-regressions': { fixtures: ['data_regression', 'file_regression', 'num_regression'] },
  'pytest-rerunfailures': { settings: /--reruns\b/ },
  'pytest-socket': { settings: /--(disable-socket|allow-hosts)/ },
  'pytest-subtests': { fixtures: ['subtests'] },
  'pytest-timeout': { settings: /--timeout\b|option: timeout/ },
  'pytest-trio': { settings: /trio_mode/, marks: ['trio'] },
  'pytest-xdist': { settings: /(^|[\s"'])(-n\s*(auto|\d)|--numprocesses|--dist\b)/, fixtures: ['worker_id'] },
  'requests-mock': { fixtures: ['requests_mock'] },
};

const pluginsWhere = (isNeeded: (plugin: Plugin) => boolean | undefined) =>
  Object.entries(PLUGINS).flatMap(([name, plugin]) => (isNeeded(plugin) ? name : []));

/** The plugins that these settings, or this error message, call for. */
export function pluginsFor(text: string): string[] {
  return pluginsWhere(({ settings }) => settings?.test(text));
}

/** The plugins whose fixtures or marks these tests use, and do not define themselves. */
export function pluginsUsedBy(source: string): string[] {
  const parameters = captures(source, /\bdef +test\w*\(([^)]*)/g).flatMap((list) => list.match(/\w+/g) ?? []);
  const defined = captures(source, /(?:\bdef +|\bimport +|\bname=['"])(\w+)/g);
  const fixtures = parameters.filter((name) => !defined.includes(name));
  return pluginsWith(fixtures, captures(source, /\bmark\.(\w+)/g));
}

/** The plugins that would answer what pytest complains of. */
export function pluginsMissedIn(log: string): string[] {
  const complaints = log.match(/(unrecognized arguments:|Unknown config option).*/g) ?? [];
  const fixtures = captures(log, /fixture '(\w+)' not found/g);
  const marks = captures(log, /Unknown pytest\.mark\.(\w+)/g);
  return unique([
    ...pluginsFor(complaints.join('\n')),
    ...pluginsWith(fixtures, marks),
    ...(fixtures.includes('fs') ? ['pyfakefs'] : []),
    ...(fixtures.includes('snapshot') ? ['syrupy'] : []),
    ...(/(async def|Coroutine) functions are not natively supported/.test(log) ? ['pytest-asyncio'] : []),
  ]);
}

function pluginsWith(fixtures: string[], marks: string[]): string[] {
  return pluginsWhere(
    (plugin) =>
      fixtures.some((name) => plugin.fixtures?.includes(name)) || marks.some((name) => plugin.marks?.includes(name)),
  );
}
