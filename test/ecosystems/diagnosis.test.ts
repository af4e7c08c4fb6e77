import { describe, expect, test } from 'vitest';
import type { Failure } from '../../ecosystems/ecosystem.ts';
import { ECOSYSTEMS } from '../../ecosystems/index.ts';
import { packagesFor, uninstallable } from '../../ecosystems/shared/debian-packages.ts';
import { filesNotFound, foldersInErrors } from '../../ecosystems/shared/failure-log.ts';
import { opensslRepairs } from '../../ecosystems/shared/old-openssl.ts';
import { needsIn, type Need } from '../../ecosystems/shared/system-needs.ts';

const ecosystem = (name: string) => ECOSYSTEMS.find((each) => each.name === name)!;

test.each<[string, Failure['at'], string, string]>([
  ['python', 'dependencies', 'No solution found when resolving dependencies', 'peer-conflict'],
  ['python', 'dependencies', 'Failed to build `lxml==3.4.0`', 'install-script'],
  ['python', 'dependencies', 'Request failed after 3 retries', 'registry-error'],
  ['python', 'tests', "ImportError: cannot import name 'Mapping' from 'collections'", 'toolchain-too-new'],
  ['javascript', 'tests', "read only property 'performance' of object '[object global]'", 'toolchain-too-new'],
  ['go', 'dependencies', 'go.mod requires go >= 1.22 (running go 1.21.5)', 'toolchain-too-old'],
  ['go', 'task', 'missing go.sum entry for module', 'lockfile-out-of-sync'],
  ['rust', 'task', 'failed to load source for dependency `a`: feature `edition2021` is required', 'toolchain-too-old'],
  ['rust', 'task', 'package `a v1.0.0` cannot be built because it requires rustc 1.70', 'toolchain-too-old'],
  [
    'rust',
    'task',
    'error: unused import\n --> src/a.rs:1:5\nnote: the lint level is defined here\n1 | #![deny(warnings)]',
    'warnings-as-errors',
  ],
  ['java', 'task', 'Source option 6 is no longer supported', 'toolchain-too-new'],
  ['java', 'task', 'BUILD FAILED\nbuild.xml:9: java.net.UnknownHostException: a.example', 'unreachable-download'],
  ['java', 'task', 'invalid target release: 17', 'toolchain-too-old'],
  ['c', 'task', 'a.c:1:1: error: unused variable [-Werror=unused-variable]', 'warnings-as-errors'],
  ['c', 'task', 'ld: b.o: multiple definition of `x`', 'toolchain-too-new'],
  ['c', 'task', 'CMake 3.28 or higher is required.', 'toolchain-too-old'],
])('%s, at %s: %j is %s', (name, at, log, cause) => {
  expect(ecosystem(name).diagnose({ at, log })).toBe(cause);
});

test('a Python log names the packages to add', () => {
  const log = "No module named 'yaml'\nNo module named 'lib.inner'\nerror: unrecognized arguments: --cov=lib";
  expect(ecosystem('python').suggest?.({ at: 'tests', log })).toEqual(['add pyyaml', 'add pytest-cov']);
});

describe('what the system lacks', () => {
  test.each([
    ['a.c:1:10: fatal error: yaml.h: No such file or directory', 'header', 'yaml.h'],
    ['/usr/bin/ld: cannot find -lbrotlienc', 'library', 'brotlienc'],
    ["No package 'libffi' found", 'pkg-config', 'libffi'],
    ['CMake Error at Find.cmake:230 (message):\n  Could NOT find BZip2 (missing: X)', 'cmake-package', 'BZip2'],
    ['make: clang++: No such file or directory', 'program', 'clang++'],
    ['/bin/sh: 1: xxd: not found', 'program', 'xxd'],
    ['ImportError: libGL.so.1: cannot open shared object file', 'shared-library', 'libGL.so.1'],
    [
      "    raise child_exception_type(n, text, name)\nE   FileNotFoundError: [Errno 2] No such file or directory: 'dot'",
      'program',
      'dot',
    ],
    ['Error: spawnSync zip ENOENT', 'program', 'zip'],
    [
      'checking for a.h... no\nchecking for yaml.h... no\nSee the manual\n*** extconf.rb failed ***',
      'header',
      'yaml.h',
    ],
    ['checking for gmp_init() in -lgmp... no\n*** extconf.rb failed ***', 'library', 'gmp'],
  ])('%j', (log, kind, name) => {
    expect(needsIn(log)).toEqual([{ kind, name }]);
  });

  test('a file that Python cannot open is no program', () => {
    expect(needsIn("    open(name)\nFileNotFoundError: [Errno 2] No such file or directory: 'data'")).toEqual([]);
  });

  test.each([
    'Failed to run `\\"pkg-config\\" \\"--libs\\" \\"--cflags\\" \\"alsa\\"`: No such file or directory',
    'Could not run `PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 pkg-config --libs --cflags alsa`',
  ])('a build script of Rust lacks pkg-config and its library: %s', (log) => {
    expect(needsIn(log)).toEqual([
      { kind: 'program', name: 'pkg-config' },
      { kind: 'pkg-config', name: 'alsa' },
    ]);
  });

  test('the package that has the file in its usual place wins, and of those the plainest', () => {
    const listing = [
      'usr/include/aa/yaml.h  devel/aa',
      'usr/include/yaml.h  devel/libyaml-debug-dev,devel/libyaml-dev',
      'opt/usr/include/yaml.h  devel/bb',
    ];
    expect(packagesFor([{ kind: 'header', name: 'yaml.h' }], listing.join('\n'))).toEqual(['libyaml-dev']);
    expect(packagesFor([{ kind: 'program', name: 'yaml.h' }], listing.join('\n'))).toEqual([]);
  });

  test('of packages that have the same file, only one is taken', () => {
    const listing =
      'usr/bin/curl-config  libdevel/libcurl4-gnutls-dev,libdevel/libcurl4-nss-dev,libdevel/libcurl4-openssl-dev';
    const program: Need = { kind: 'program', name: 'curl-config' };
    expect(packagesFor([program, { kind: 'library', name: 'curl' }], listing)).toEqual(['libcurl4-openssl-dev']);
    expect(packagesFor([program], listing, ['libcurl4-gnutls-dev'])).toEqual(['libcurl4-gnutls-dev']);
  });

  test('of packages that conflict, the usual one stays', () => {
    const [gnutls, nss, openssl] = ['libcurl4-gnutls-dev', 'libcurl4-nss-dev', 'libcurl4-openssl-dev'];
    const log = `The following packages have unmet dependencies:
 ${openssl} : Conflicts: ${gnutls} but 7.88 is to be installed
                        Conflicts: ${nss} but 7.88 is to be installed
 ${nss} : Conflicts: ${openssl} but 7.88 is to be installed
E: Unable to correct problems, you have held broken packages.`;
    expect(uninstallable(log, [gnutls, nss, openssl])).toEqual([gnutls, nss]);
    // Another package brings in these two.
    expect(uninstallable(log, [openssl])).toEqual([openssl]);
    expect(uninstallable('E: Unable to locate package libnone-dev', [])).toEqual(['libnone-dev']);
  });
});

test.each([
  ['Header expansion error:\nexpando.c:4:24: error: pasting "RUST_VERSION_OPENSSL_" and "("', ['openssl 1.1']],
  ['ImportError: libssl.so.1.1: cannot open shared object file', ['openssl 1.1']],
  ["a.c:3:14: error: storage size of 'ctx' isn't known\n    3 |   EVP_MD_CTX ctx;", ['openssl 1.0']],
  ['a.c:9:6: error: invalid use of incomplete typedef ‘RSA’ {aka ‘struct rsa_st’}', ['openssl 1.0']],
  ["a.c:3:14: error: storage size of 'when' isn't known\n    3 |   struct tm when;", []],
  ['fatal error: openssl/ssl.h: No such file or directory', []],
])('code for an older OpenSSL is known by %j', (log, repairs) => {
  expect(opensslRepairs(log)).toEqual(repairs);
});

test.each([
  [
    'CMake Error at CMakeLists.txt:18 (include):\n  include could not find requested file:\n\n    cmake/Flags.cmake',
    ['cmake'],
  ],
  [
    'CMake Error:\n  The source directory\n\n    /testbed/vendor/words\n\n  does not contain a CMakeLists.txt file.',
    ['vendor/words'],
  ],
  ['a.c:1:10: fatal error: ../vendor/words/words.h: No such file or directory', ['vendor/words']],
  ['CMake Error at /usr/share/cmake/FindZLIB.cmake:1 (message):\n  Run cmake again', []],
  ['error: /testbed/vendor/words-extra/a.h is wrong', []],
  ['error: vendor/words/a.h is missing\nStep 2/2 : RUN cp -a /opt/words ./vendor/words\nerror: disk full', []],
])('the errors of %j name the submodules %j', (log, named) => {
  expect(foldersInErrors(log, ['cmake', 'vendor/words'])).toEqual(named);
});

test.each([
  ["FileNotFoundError: No such file or directory: '/testbed/lib/data/words.json'", true],
  ['cargo:rerun-if-changed=data/words.json\npanicked: Os { message: "No such file or directory" }', true],
  ['copying data/words.json\nerror: expected a semicolon', false],
  ['cat: metadata/words.json: No such file\ncat: data/words.json.gz: No such file', false],
  ['Step 1/2 : RUN a\ndata/words.json: No such file\nStep 2/2 : RUN b\nerror: failed', false],
])('%j is for want of a file that the git copy lacks: %s', (log, isLacking) => {
  expect(filesNotFound(log, ['lib/data/words.json'])).toEqual(isLacking ? ['lib/data/words.json'] : []);
});

test('what a Python test expects to be missing is not installed', () => {
  const expected = `    ctx.match("No module named 'absent'")
E    Regex: "No module named 'absent'"
    with pytest.raises(ImportError, match="No module named 'absent'"):
E   assert "No module named 'absent'" in 'other'`;
  const python = ecosystem('python');
  expect(python.diagnose({ at: 'tests', log: expected })).toBe('no-passing-tests');
  const log = `${expected}\nE   ModuleNotFoundError: No module named 'toml'`;
  expect(python.suggest?.({ at: 'tests', log })).toEqual(['add toml']);
});
