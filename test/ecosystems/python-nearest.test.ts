import { expect, test, vi } from 'vitest';
import { NearestSearch } from '../../ecosystems/python/programs/nearest/search.ts';
import type { Installer } from '../../ecosystems/python/programs/nearest/uv.ts';

const SETTINGS = {
  uv: '',
  python: '',
  dates: [],
  onlyWheels: [],
  absent: [],
  required: ['requests'],
  imported: ['ldap'],
};
const unsolved = (reasons: string) => `× No solution found when resolving dependencies:\n  ╰─▶ Because ${reasons}`;

/** The installer fails with each message in turn, which are worded as uv 0.9 words them. */
function searchThrough(failures: string[], requirements: string[], found: Record<string, string>, builds = false) {
  vi.spyOn(console, 'log').mockReturnValue();
  const installer: Installer = {
    install: () => ({ isDone: failures.length === 0, output: failures.shift() ?? '' }),
    find: (name, versions) => found[name + versions],
    build: () => builds,
  };
  const search = new NearestSearch(installer, SETTINGS, {});
  const { isDone } = search.install(requirements, []);
  vi.restoreAllMocks();
  return { isDone, changes: Object.fromEntries(search.changes) };
}

test.each<[string, string, string[], Record<string, string>, object]>([
  [
    'a pin that is gone, by the release of the same series',
    unsolved('there is no version of six==1.14.7 and you require six==1.14.7, we'),
    ['six==1.14.7', 'idna'],
    { 'six>=1.14.7': '1.15.0', 'six<=1.14.7': '1.14.0' },
    { six: '1.14.0' },
  ],
  [
    "another package's dependency that is gone, by leaving it out",
    unsolved('gone was not found in the package registry and tool==1.0 depends on gone, we'),
    ['tool'],
    { tool: '1.0', 'tool==1.0': '1.0' },
    { gone: null },
  ],
  [
    "a conflict, by freeing the tests' pin",
    unsolved('requests==2.25.1 depends on idna>=2.5,<3 and you require requests==2.25.1, and you require idna>=3'),
    ['requests==2.25.1', 'idna>=3'],
    { 'requests==2.25.1': '2.25.1', 'idna>=3': '3.2', 'idna>=2.5,<3': '2.10' },
    { idna: '' },
  ],
  [
    'a failed build, by the next wheel',
    'Failed to build `lxml==3.4`',
    ['lxml'],
    { 'lxml>=3.4': '4.6' },
    { lxml: '4.6' },
  ],
])('the search answers %s', (_name, failure, requirements, found, changes) => {
  expect(searchThrough([failure], requirements, found)).toEqual({ isDone: true, changes });
});

test('a package that older tools can build keeps its version', () => {
  expect(searchThrough(['Failed to build `a==1`'], ['a'], {}, true)).toEqual({ isDone: true, changes: {} });
});

test.each([
  ['a header that an imported package lacks', 'Failed to build `ldap==1`\nfatal error: lber.h: No such file'],
  ['a failure of no package', 'error: No space left on device'],
])('%s ends the build', (_name, failure) => {
  expect(searchThrough([failure], ['ldap'], {})).toEqual({ isDone: false, changes: {} });
});
