import { expect, test } from 'vitest';
import { missingIn, standInManifest } from '../../../ecosystems/go/proxy/stand-in.ts';
import { nearestTo, versionOn } from '../../../ecosystems/go/proxy/versions.ts';

test('the nearest version is the next compatible one, and then the one before', () => {
  const versions = ['v2.0.0+incompatible', 'v1.10.0', 'v1.2.0', 'v1.4.0', 'v1.1.0'];
  expect(nearestTo('v1.3.0', versions)).toEqual(['v1.4.0', 'v1.10.0', 'v1.2.0', 'v1.1.0', 'v2.0.0+incompatible']);
});

test.each([
  ['2015-06', 'v1.0.0'],
  ['2017-03', 'v1.1.0'],
  ['2017-08', 'v0.0.0-20170701000000-0123456789ab'],
  ['2020-01', 'v1.2.0'],
])('the version in %s is %s', async (date, version) => {
  const times: Record<string, string> = { 'v1.0.0': '2016-01', 'v1.1.0': '2017-01', 'v1.2.0': '2018-01' };
  const versions = ['v0.0.0-20170701000000-0123456789ab', ...Object.keys(times)];
  expect(await versionOn(date, versions, (tag) => Promise.resolve(times[tag]!))).toBe(version);
});

test('a version is missing only if the proxy says so, and not if the proxy fails', () => {
  const output = `go: a.b/Up@v1.0.0: reading https://host/go/a.b/%21up/@v/v1.0.0.mod: 404 Not Found
go: a.b/c@v1.0.0: reading https://host/go/a.b/c/@v/v1.0.0.zip: 503 Service Unavailable`;
  expect(missingIn(output, 'https://host/go')).toEqual([{ path: 'a.b/Up', version: 'v1.0.0' }]);
});

test('a stand-in moves no version that the project has settled', () => {
  const nearest = 'module a.b/m\ngo 1.17\nrequire (\n\ta.b/direct v1.9.0\n\ta.b/deep v1.9.0\n\ta.b/new v1.9.0\n)\n';
  const project = {
    manifests: 'require a.b/direct v1.0.0\n',
    checksums: 'a.b/deep v1.1.0 h1:x\na.b/deep v1.2.0/go.mod h1:y\n',
  };
  expect(standInManifest('a.b/m', nearest, project)).toBe(
    'module a.b/m\ngo 1.17\nrequire a.b/deep v1.1.0\nrequire a.b/new v1.9.0\n',
  );
});
