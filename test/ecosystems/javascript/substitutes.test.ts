import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { execa } from 'execa';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { describe, expect, onTestFinished, test } from 'vitest';
import { argumentsOf, parseJob } from '../../../ecosystems/javascript/install/job.ts';
import { mendRanges, mendTarballs } from '../../../ecosystems/javascript/install/mend.ts';
import { Offer } from '../../../ecosystems/javascript/install/offer.ts';
import { openRegistry, type Registry } from '../../../ecosystems/javascript/install/registry.ts';
import { GIT_OVER_HTTPS, remoteOf, type Wanted } from '../../../ecosystems/javascript/install/specs.ts';
import { describeStandIns, Substitutes } from '../../../ecosystems/javascript/install/substitutes.ts';
import { nearestTo, tagAsOf } from '../../../ecosystems/javascript/install/versions.ts';
import { useFolders } from '../../support/folders.ts';

const { newFolder } = useFolders();
const DATE = '2020-06-01T00:00:00Z';
/** The year in which each version was published. */
const YEARS: Record<string, Record<string, number> | undefined> = {
  a: { '1.0.0': 2018, '1.1.0': 2019, '1.3.0': 2021, '2.0.0-beta.1': 2019, '2.0.0-dev.1': 2020, '2.0.0-dev.2': 2021 },
  parent: { '1.0.0': 2018 },
};

const registry: Registry = {
  packument(name) {
    const years = Object.entries(YEARS[name] ?? {});
    const dependencies = name === 'parent' ? { a: '~1.2.0', forked: 'someone/forked' } : undefined;
    return Promise.resolve({
      versions: years.map(([version]) => version),
      release: (version) => (YEARS[name]?.[version] ? { dependencies, dist: { integrity: version } } : { dist: {} }),
      time: Object.fromEntries(years.map(([version, year]) => [version, `${year}-01-01T00:00:00Z`])),
      tags: Object.fromEntries(name === 'a' ? [['latest', '1.3.0']] : []),
    });
  },
  tarball: (name, version) => Promise.resolve(YEARS[name]?.[version] ? gzipSync(`${name}@${version}`) : undefined),
};

function supplyFor(direct: Wanted[], lockedIds: string[] = [], record?: string) {
  const substitutes = new Substitutes(registry, DATE, record);
  const locked = new Set(lockedIds);
  const offer = new Offer(registry, substitutes, { before: DATE, direct, locked });
  const shown = async (name: string) =>
    (await offer.packument(name, 'address')) as { versions: Record<string, object>; 'dist-tags': object };
  return { registry, substitutes, offer, locked, shown };
}

test.each([
  ['latest', '1.1.0'],
  ['beta', '2.0.0-beta.1'],
  ['next', '2.0.0-dev.1'],
])('the tag %s was at %s on the date', async (tag, version) => {
  expect(tagAsOf(await registry.packument('a'), tag, DATE)).toBe(version);
});

test('the nearest version is compatible, stable and earlier, in that order', () => {
  const versions = ['0.9.0', '1.0.0', '1.1.0', '1.2.0-rc.1', '1.2.0', '1.4.0', '2.0.0'];
  expect(nearestTo('1.2.0', versions)).toEqual(['1.1.0', '1.0.0', '1.4.0', '1.2.0-rc.1', '0.9.0', '2.0.0']);
});

test('only the versions of the date are on offer, and the locked ones', async () => {
  const { versions, 'dist-tags': tags } = await supplyFor([], ['a@1.3.0']).shown('a');
  expect(Object.keys(versions)).toEqual(['1.0.0', '1.1.0', '1.3.0', '2.0.0-beta.1', '2.0.0-dev.1']);
  expect(tags).toEqual({ latest: '1.1.0' });
});

test.each([
  ['a', '^1.0.0', []],
  ['a', 'next', ['a@next is taken to be 2.0.0-dev.1']],
  ['a', '1.2.0', ['a@1.2.0 cannot be had, so 1.1.0 takes its place']],
  ['a', '^1.3.0', ['a@1.3.0 is taken although it is later than the date']],
  ['gone', '^3', ['gone@3.0.0 cannot be had, and is left out']],
  ['gone', 'latest', ['gone@0.0.0 cannot be had, and is left out', 'gone@latest is taken to be 0.0.0']],
])("the project's own %s@%s is met before the package manager can fail", async (name, spec, lines) => {
  const { substitutes, shown } = supplyFor([{ name, spec }]);
  await shown(name);
  expect(substitutes.describe()).toEqual(lines);
  expect(describeStandIns(substitutes.record())).toEqual(lines.filter((line) => line.includes('cannot be had')));
});

test.each([
  'npm error notarget No matching version found for a@~1.2.0.',
  'error Couldn\'t find any versions for "a" that matches "~1.2.0"',
  'YN0082: │ a@npm:~1.2.0: No candidates found',
  ' ERR_PNPM_NO_MATCHING_VERSION  No matching version found for a@>=1.2.0 <1.3.0-0 while fetching it',
])('a range of a dependency is met after %j', async (output) => {
  const supply = supplyFor([]);
  await supply.shown('parent');
  await supply.shown('a');
  await mendRanges(supply, output);
  expect(Object.keys((await supply.shown('a')).versions)).toContain('1.2.0');
});

test('one missing tarball has the whole lockfile checked, and a rebuild starts with the same substitutes', async () => {
  const locked = ['a@1.0.0', 'a@1.2.0', 'gone@1.0.0', 'parent@1.0.1'];
  const supply = supplyFor([], locked);
  expect(await supply.offer.tarball('a', '1.2.0')).toBeUndefined();
  await mendTarballs(supply);
  const record = supply.substitutes.record();
  expect(JSON.parse(record)).toMatchObject({
    versions: { 'a@1.2.0': '1.1.0', 'gone@1.0.0': null, 'parent@1.0.1': '1.0.0' },
  });

  const { offer } = supplyFor([], locked, record);
  expect(gunzipSync((await offer.tarball('a', '1.2.0'))!).toString()).toBe('a@1.1.0');
  expect(await offer.checksums('gone', '1.0.0')).toEqual(await supply.offer.checksums('gone', '1.0.0'));
  expect(await offer.checksums('a', '1.0.0')).toBeUndefined();
});

test('what asks for a repository that does not answer asks for the release', async () => {
  const { substitutes, shown } = supplyFor([]);
  await substitutes.release({ name: 'forked', spec: 'someone/forked#v1.2.3' }, undefined);
  expect((await shown('parent')).versions['1.0.0']).toMatchObject({ dependencies: { forked: '1.2.3' } });
});

describe('the real registry', () => {
  async function answering(statusOf: (path: string) => number, env: NodeJS.ProcessEnv = {}) {
    const server = createServer(({ url = '' }, response) => response.writeHead(statusOf(url)).end('{}'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return openRegistry({ ...env, npm_config_registry: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` });
  }

  test('lacks what it refuses', async () => {
    const real = await answering((path) => (path.includes('semver') ? 200 : 403));
    expect(await real.tarball('a', '1.0.0')).toBeUndefined();
  });

  test("is not asked for a release that another build has fetched, unless that build's copy is damaged", async () => {
    const shared = { SHARED_TARBALLS: newFolder() };
    const asked: string[] = [];
    async function fetchInNewBuild(version: string) {
      const real = await answering((path) => (asked.push(path), 200), shared);
      return (await real.tarball('a', version))?.toString();
    }
    for (const version of ['1.0.0', '1.0.0', '2.0.0']) expect(await fetchInNewBuild(version)).toBe('{}');
    expect(asked).toEqual(['/a/-/a-1.0.0.tgz', '/a/-/a-2.0.0.tgz']);

    for (const path of globSync('content-v2/**', { cwd: shared.SHARED_TARBALLS, absolute: true }))
      await writeFile(path, '[]');
    expect(await fetchInNewBuild('1.0.0')).toBe('{}');
    expect(asked).toHaveLength(3);
  });

  test.each([400, 403])('lacks nothing if it answers everything with %i', async (status) => {
    await expect((await answering(() => status)).tarball('a', '1.0.0')).rejects.toThrow(String(status));
  });
});

test.each([
  ['a/b#c', 'https://github.com/a/b', true],
  ['gitlab:a/b', 'https://gitlab.com/a/b', true],
  ['git+ssh://git@example.invalid/a/b.git#c', 'https://example.invalid/a/b.git', true],
  ['git+ssh://git@example.invalid:a/b.git', 'https://example.invalid/a/b.git', true],
  ['git@example.invalid:a/b.git', 'https://example.invalid/a/b.git', true],
  ['git://example.invalid/a/b', 'https://example.invalid/a/b', true],
  ['https://example.invalid/b.tgz', 'https://example.invalid/b.tgz', false],
])('%s is reached at %s', (spec, url, isGit) => {
  expect(remoteOf(spec)).toEqual({ url, isGit });
});

test.each(['^1.0.0', 'next', 'npm:@a/b@1', 'file:a/b', '../b', 'workspace:a/b', '--upload-pack=a/b'])(
  '%s is no address',
  (spec) => {
    expect(remoteOf(spec)).toBeUndefined();
  },
);

test.each([
  ['ssh://git@github.com/a/b.git', 'https://github.com/a/b.git'],
  ['git+ssh://git@github.com/a/b.git', 'https://github.com/a/b.git'],
  ['ssh://git@github.com:a/b.git', 'https://github.com/a/b.git'],
  ['git@github.com:a/b.git', 'https://github.com/a/b.git'],
  ['git://example.invalid/a/b', 'https://example.invalid/a/b'],
])('git would fetch %s from %s', async (address, url) => {
  const settings = join(newFolder(), 'config');
  await writeFile(settings, GIT_OVER_HTTPS);
  const env = { GIT_CONFIG_GLOBAL: settings, GIT_CONFIG_NOSYSTEM: '1' };
  expect((await execa('git', ['ls-remote', '--get-url', address], { env })).stdout).toBe(url);
});

test('the install program reads the job that a recipe wrote', () => {
  const words = fc.array(fc.string({ minLength: 1 }), { maxLength: 3 });
  fc.assert(
    fc.property(fc.record({ only: words, 'must-build': words, frozen: fc.boolean() }), (fields) => {
      const job = { ...parseJob(['--manager=pnpm', '--node=20']), ...fields };
      expect(parseJob(argumentsOf(job))).toEqual(job);
    }),
    { seed: 1 },
  );
});
