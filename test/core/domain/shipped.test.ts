import { expect, test } from 'vitest';
import { classifyPath } from '../../../core/domain/files/paths.ts';
import { findShipped } from '../../../core/domain/files/shipped.ts';

function shippedIn(files: Record<string, string>): Promise<string[]> {
  const paths = Object.keys(files);
  return findShipped(paths, {
    filesMatching: (pattern) => Promise.resolve(paths.filter((path) => new RegExp(pattern, 'm').test(files[path]!))),
    read: (path) => Promise.resolve(files[path]),
  });
}

test.each([
  ['pkg/test/client.py', 'pkg/web.py', 'from pkg.test.client import get'],
  [
    'src/pkg/test/client.py',
    'src/pkg/web.py',
    'def f():\n    from .test import (\n        other,\n        client,\n    )',
  ],
  ['pkg/test/__init__.py', 'pkg/a/web.py', 'from ..test.client import get'],
  ['pkg/test_client.py', 'pkg/web.py', 'import os, pkg.test_client as c'],
  ['src/test/index.ts', 'src/index.ts', "export * from './test/index.js';"],
  ['lib/fixtures/load.js', 'lib/a/b.js', "const load = require('../fixtures/load');"],
  ['pkg/test/client.go', 'cmd/main.go', 'import (\n\tc "example.com/m/pkg/test"\n)'],
  ['src/test/mod.rs', 'src/lib.rs', '#[cfg(any(test, feature = "util"))]\npub mod test;'],
  ['src/test/probe.c', 'src/main.c', '#include "test/probe.h"'],
])('%s is shipped where %s imports it', async (path, importer, text) => {
  expect(await shippedIn({ [path]: '', [importer]: text })).toEqual([path]);
});

test.each([
  ['pkg/test/client.py', 'pkg/web.py', '# import pkg.test.client\nimport client'],
  ['pkg/tests/test_a.py', 'pkg/__init__.py', 'from pkg.tests import test_a'],
  ['pkg/tests/utils.py', 'pkg/tests/test_a.py', 'from . import utils'],
  ['pkg/tests/utils.py', 'benchmarks/run.py', 'from pkg.tests import utils'],
  ['src/__tests__/a-test.js', 'all.js', "import './src/__tests__/a-test';"],
  ['test/setup.js', 'tests.browser.js', "require('./test/setup');"],
  ['test/setup.js', 'webpack.config.js', "require('./test/setup');"],
  ['src/test/mod.rs', 'src/lib.rs', '#[cfg(test)]\npub mod test;'],
])('%s is not where %s names it so', async (path, importer, text) => {
  expect(await shippedIn({ [path]: '', [importer]: text })).toEqual([]);
});

test('what shipped code imports is shipped, and helpers that only import each other are not', async () => {
  const shipped = {
    'pkg/test/__init__.py': 'from .client import get',
    'pkg/test/client.py': 'from . import html',
    'pkg/test/html.py': '',
  };
  const helpers = { 'tests/a.py': 'import tests.b', 'tests/b.py': 'import tests.a' };
  expect(await shippedIn({ 'pkg/web.py': 'import pkg.test', ...shipped, ...helpers })).toEqual(Object.keys(shipped));
});

test.each([
  'lib/app/test/client.ex',
  'lib/src/test/fake.dart',
  'src/Test/Runner.hs',
  'src/app/test/check.clj',
  'Sources/A/Fixtures/B.swift',
])('%s is shipped by its place', (path) => {
  expect(classifyPath(path)).toBe('code');
});
