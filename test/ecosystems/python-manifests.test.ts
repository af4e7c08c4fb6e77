import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { treeOf } from '../../core/util/tree.ts';
import { readMetadata } from '../../ecosystems/python/metadata.ts';
import { readLines } from '../../ecosystems/python/requirements.ts';
import { readTestNeeds } from '../../ecosystems/python/test-needs.ts';
import { planOf, projectOf, type ProjectFiles } from '../support/projects.ts';

const metadataOf = (files: Record<string, string>) => readMetadata(treeOf(files), '.');
const poetry = (lines: string) => ({ 'pyproject.toml': `[tool.poetry.dependencies]\n${lines}` });

describe('the version of Python, where the date would choose 3.11', () => {
  const recipeOf = async (files: ProjectFiles) =>
    (await planOf(projectOf(files, { testFiles: ['tests/test_a.py'], fixFiles: ['lib/a.py'] }), [])).recipe;

  test.each([
    ['~=3.8.0', '3.8'],
    ['~=3.8', '3.11'],
    ['<=3.11', '3.10'],
    ['<3.11', '3.10'],
    ['>3.11', '3.11'],
    ['==3.9.*', '3.9'],
    ['==3.*', '3.11'],
    ['!=3.11.*', '3.12'],
    ['!=3.11', '3.11'],
    ['!=3.*', '2.7'],
    ['>=3.13.0rc1', '3.13'],
    ['>=3.12.*', '3.12'],
    ['>= 3.6 < 3.10', '3.9'],
    ['>=3.6!=3.11.*', '3.12'],
    ['~=3, <3.10', '3.9'],
    ['==3.8.10', '3.8.10'],
    ['===3.8.10', '3.8.10'],
    ['>=3.11,<=3.11.4', '3.11.4'],
    ['>=4', '3.11'],
  ])('is, for %s, %s', async (range, version) => {
    const recipe = await recipeOf({ 'pyproject.toml': `[project]\nname = "lib"\nrequires-python = "${range}"` });
    expect(recipe.toolchain.version).toBe(version);
  });

  test.each<[ProjectFiles, string]>([
    [poetry('python = "~2.7 || ~3.4"'), '2.7'],
    [poetry('python = "~3.7 | ~3.9"'), '3.9'],
    [poetry('python = "3.8"'), '3.8'],
    [{ 'pyproject.toml': '[tool.flit.metadata]\nmodule = "lib"\nrequires-python = ">=3.12"' }, '3.12'],
    [{ 'setup.py': 'setup(python_requires=">=3.6, " "<3.9")' }, '3.8'],
    [{ 'setup.py': 'setup(python_requires="<3.%d" % limit)' }, '3.11'],
    [{ 'setup.cfg': '[options]\npython_requires = >=3.6  # was <3.9' }, '3.11'],
    [{ 'setup.py': '"Programming Language :: Python :: 3.8"\n# "Programming Language :: Python :: 3.9"' }, '3.8'],
    [{ 'setup.py': '', '.python-version': '# 3.7\n3.9\n3.8\n' }, '3.9'],
  ])('is, for %j, %s', async (files, version) => {
    expect((await recipeOf(files)).toolchain.version).toBe(version);
  });

  test('is given to the resolver with its patch release, by which markers are judged', async () => {
    const recipe = await recipeOf(poetry('python = "~3.6"'));
    expect(JSON.stringify(recipe.dependencies.install)).toContain('--python-version 3.6.15 ');
  });
});

describe('a requirements file', () => {
  const read = (content: string | Buffer) =>
    readLines(treeOf({ 'r.txt': content, 'more.txt': 'more' }), '.', '-r r.txt');
  const URL = 'git+https://example.com/a.git';

  test.each<[string, string[]]>([
    [`# -e ${URL}#egg=old`, []],
    [`#${URL}#egg=old`, []],
    [`six  # or ${URL}#egg=old`, ['six']],
    [`-e ${URL}#egg=a[fast]&subdirectory=b  # why`, ['a[fast]']],
    [`${URL}#subdirectory=b&egg=a-1.0 ; sys_platform == "win32"`, ['a; sys_platform == "win32"']],
    [`a @ ${URL}#egg=a ; os_name == "nt"`, ['a; os_name == "nt"']],
    ['-e git@example.com:a.git#egg=a', ['a']],
    [`py27: ${URL}#egg=a`, []],
    ['--find-links https://example.com/a#egg=a', []],
    ['-e ./vendor#egg=a\n-e file:///vendor#egg=b\nc-1.0.tar.gz', []],
    ['# why \\\nsix', ['six']],
    ['six\\\n# why\nmock', ['six', 'mock']],
    ['six==1.\\\r\n2 \\\r\n  --hash=sha256:00', ['six==1.2']],
    ['six==1 --config-settings a=b', ['six==1']],
    ['# -r more.txt', []],
    ['-r "more.txt"  # why', ['more']],
  ])('with %j lists %j', async (text, expected) => {
    expect((await read(text)).requirements).toEqual(expected);
  });

  test.each(['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be'])('is read in %s', async (encoding) => {
    const bytes = iconv.encode('six==1\r\n# é\r\n--editable ".[test]"\r\n-r more.txt', encoding, { addBOM: true });
    expect(await read(bytes)).toEqual({ requirements: ['six==1', 'more'], extras: ['test'] });
  });
});

describe('setup.py', () => {
  const WINDOWS = 'sys.platform == "win32"';

  test.each<[string, string[]]>([
    [`setup(install_requires=["six", "colorama" if ${WINDOWS} else "pexpect"])`, ['six']],
    [`setup(install_requires=["six"] + (["colorama"] if ${WINDOWS} else []) + ["mock"])`, ['six', 'mock']],
    [`setup(install_requires=["colorama"] if ${WINDOWS} else [])`, []],
    [`setup(install_requires=[${WINDOWS} and "colorama" or "", pin("a"), env["B"], "six"])`, ['six']],
    ['setup(install_requires=[line for line in open("needs")])', []],
    ['setup(install_requires=["six" ">=1", # "old",\n u"a; os_name == \\"nt\\""])', ['six>=1', 'a; os_name == "nt"']],
    ['setup(install_requires=[f"a>={v}", "b>=" + v, "c>={}".format("d"), "e-" + v])', ['a', 'b', 'c']],
    ['setup(install_requires="""\n  six\n  # old\n  mock\n""")', ['six', 'mock']],
    ['setup(install_requires="six mock".split())', ['six', 'mock']],
    [
      'def f():\n  try:\n    with (a) as b:\n      for c in b:\n        d()\n  except E:\n    pass\nsetup(install_requires=["six"])',
      ['six'],
    ],
    [`a = ["six"]\nif ${WINDOWS}:\n  a = a + ["colorama"]\n  a.append("b")\nsetup(install_requires=a)`, ['six']],
    [`if old:\n  a = ["six", "b"]\nelse:\n  a = ["six", "c"]\nsetup(install_requires=a)`, ['six']],
    ['a = []\ntry:\n  import b\nexcept ImportError:\n  a.append("b")\nsetup(install_requires=a)', []],
    ['a: list = ["a"]\na += ["b"]\na.extend(("c",))\nsetup(install_requires=[*a, "d"])', ['a', 'b', 'c', 'd']],
    ['a = dict(name="lib")\na["install_requires"] = ["six"]\nsetuptools.setup(**a)', ['six']],
    [
      'def a():\n  return {"install_requires": ["six"]}\ndef main():\n  setup(**a())\nif __name__ == "__main__":\n  sys.exit(main())',
      ['six'],
    ],
    ['def a():\n  if b:\n    return ["b"]\n  return a()\nsetup(install_requires=a())', []],
    [
      'print "old"\r\ntry:\r\n  pass\r\nexcept E, e:\r\n  exec "a"\r\nsetup(\r\n  install_requires=["six"],\r\n)',
      ['six'],
    ],
    [`setup(extras_require={':${WINDOWS}': ["colorama"]})`, [`colorama; ${WINDOWS}`]],
  ])('with %j requires %j', async (script, expected) => {
    expect((await metadataOf({ 'setup.py': script })).requires).toEqual(expected);
  });

  test('has extras that build on each other, or have a condition', async () => {
    const script = `extras = {"a": ["x"], 'test:${WINDOWS}': ["y; python_version < '3'"]}
extras["test"] = extras["a"] + ["z" if ${WINDOWS} else "z"]
setup(name="lib", extras_require=extras, ext_modules=[Extension(name="lib.fast")])`;
    const { name, extras } = await metadataOf({ 'setup.py': script });
    expect(name).toBe('lib');
    expect(Object.fromEntries(extras)).toEqual({
      a: ['x'],
      test: [`y; (python_version < '3') and (${WINDOWS})`, 'x', 'z'],
    });
  });
});

test('setup.cfg may list requirements on one line', async () => {
  expect((await metadataOf({ 'setup.cfg': '[options]\ninstall_requires = six; mock' })).requires).toEqual([
    'six',
    'mock',
  ]);
});

test("a comment among tox's extras names none", async () => {
  const tree = treeOf({
    'setup.py': 'setup(extras_require={"a": ["x"], "b": ["y"]})',
    'tox.ini': '[testenv]\nextras = a  # not b',
  });
  expect((await readTestNeeds(tree, '.', await readMetadata(tree, '.'), [], false)).requirements).toEqual(['x']);
});

describe('Poetry', () => {
  test.each([
    ['python = ">=3.8.1"', 'python_full_version >= "3.8.1"'],
    ['python = "<3.8"', 'python_version < "3.8"'],
    ['python = "3.8"', 'python_version == "3.8"'],
    ['python = ">3.8"', 'python_full_version > "3.8"'],
    ['python = "<=3.8"', 'python_full_version <= "3.8"'],
    ['python = "!=3.8.*"', 'python_full_version != "3.8.*"'],
    ['python = "^3.6.1"', 'python_full_version >= "3.6.1" and python_version < "4"'],
    [
      'python = "~2.7 || ~3.4"',
      '(python_version >= "2.7" and python_version < "2.8" or python_version >= "3.4" and python_version < "3.5")',
    ],
    ['python = "~=3"', 'python_version >= "3" and python_version < "4"'],
    ['platform = "win32"', 'sys_platform == "win32"'],
    [
      `python = "<3", platform = "!=win32 || darwin", markers = "os_name == 'a' or os_name == 'b'"`,
      `python_version < "3" and (sys_platform != "win32" or sys_platform == "darwin") and (os_name == 'a' or os_name == 'b')`,
    ],
  ])('marks a package with %s', async (condition, marker) => {
    expect((await metadataOf(poetry(`a = { version = "*", ${condition} }`))).requires).toEqual([`a; ${marker}`]);
  });

  test("keeps each of a package's entries with its condition", async () => {
    const files = poetry('a = [{ version = "1.x", python = "<3.8" }, { version = "2", python = ">=3.8" }]');
    expect((await metadataOf(files)).requires).toEqual([
      'a==1.*; python_version < "3.8"',
      'a==2; python_version >= "3.8"',
    ]);
  });

  test("keeps the condition of an extra's package", async () => {
    const files = poetry(
      'A_b = { version = "^1", optional = true, platform = "win32" }\n[tool.poetry.extras]\ntest = ["a-b"]',
    );
    expect((await metadataOf(files)).extras.get('test')).toEqual(['A_b>=1,<2; sys_platform == "win32"']);
  });
});
