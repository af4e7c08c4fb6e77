import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { configFile } from '../support/model-endpoint.ts';
import { docker } from '../support/services.ts';
import { collectFolders, succeed, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();

const SETUP = `from setuptools import setup
open("src/lib/built.py", "w").write("ONE = 1\\n")
setup(name="lib", version="1", package_dir={"": "src"}, packages=["lib"])
`;

/** How SWE-CI's evaluator calls pytest, on code that it has copied in. */
const PYTEST = `cd /app/codes && PYTHONPATH=src:. python -m pytest tests -q --rootdir=/app/codes --json-report \
--json-report-file=/tmp/report.json > /dev/null; echo $?; cat /tmp/report.json`;

test("a Python pair's export gives its gap when it is run as SWE-CI runs it", async () => {
  const [name, repository, out] = [uniqueName('swe-ci'), await newRepository('2024-03-01T00:00:00Z'), newFolder()];
  await repository.commit('Start', {
    ...{ 'setup.py': SETUP, 'requirements-test.txt': 'pytest\n', 'src/lib/__init__.py': 'from .built import ONE\n' },
    'tests/test_one.py': 'import lib\n\ndef test_one():\n    assert lib.ONE == 1\n',
  });
  await repository.commit('Grow', {
    'src/lib/twice.py': 'def twice(n):\n    return 2 * n\n',
    'tests/test_twice.py': `import pytest\nfrom lib.twice import twice\n\n@pytest.mark.parametrize("n", range(5))\ndef test_twice(n):\n    assert twice(n) == n + n\n`,
  });
  const config = await configFile(newFolder(), { evolution: { minLines: 1 } });
  await collectFolders(name, { 'example/lib': repository }, '--kind', 'evolution', '--config', config);
  await succeed(['export', name, '--format', 'swe-ci', '--out', out], {});

  const [row] = parse<Record<string, string>>(await readFile(join(out, 'metadata/default.csv')), { columns: true });
  expect(Object.keys(row!).join()).toBe(
    'task_id,repo_name,url,licence,current_sha,target_sha,test_gap,image_sha,code_sha',
  );
  const inData = execa({ cwd: join(out, 'data', row!.task_id!), shell: 'bash' });
  const sums = await inData`sha256sum image.tar.gz code.zip`;
  expect(sums.stdout).toBe(`${row!.image_sha!}  image.tar.gz\n${row!.code_sha!}  code.zip`);
  const image = (await docker('load', '--input', join(sums.cwd, 'image.tar.gz'))).replace('Loaded image: ', '');
  onTestFinished(() => docker('rmi', image).then(() => undefined));

  async function passedAt(commit: string): Promise<number> {
    const code = newFolder();
    await inData`python3 -m zipfile -e code.zip ${code} && cd ${code} && git checkout --force --detach ${commit}`;
    await inData`cd ${code} && git checkout ${row!.target_sha!} -- tests && rm -r .git`;
    const output = await docker(
      'run',
      '--rm',
      '--network=none',
      `--volume=${code}:/app/codes`,
      image,
      'bash',
      '-c',
      PYTEST,
    );
    const [exitCode, report] = output.split('\n');
    expect(Number(exitCode)).toBeLessThanOrEqual(1);
    return (JSON.parse(report!) as { summary: { passed: number } }).summary.passed;
  }
  expect([await passedAt(row!.current_sha!), await passedAt(row!.target_sha!), row!.test_gap]).toEqual([1, 6, '5']);
});
