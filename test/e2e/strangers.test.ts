import { existsSync } from 'node:fs';
import { appendFile, mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { runContainer } from '../../clients/docker/container.ts';
import { Config } from '../../core/domain/collections/config.ts';
import { useFolders } from '../support/folders.ts';
import { feature, LIBRARY, squash } from '../support/library.ts';
import { inImage, testEngine } from '../support/services.ts';
import { endings, list, succeed, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const name = uniqueName('strangers');
const [outside, out] = [newFolder(), join(newFolder(), 'tasks')];
const [canary, secretFile, SECRET] = [join(outside, 'canary'), join(outside, 'secret'), uniqueName('secret')];
const touch = `touch ${canary}`;
/** What a build step could see and do. */
const LOOK = '{ env; grep -E "^(CapEff|NoNewPrivs)" /proc/self/status; cat /proc/self/mountinfo; } > /opt/seen';

beforeAll(async () => {
  await writeFile(secretFile, SECRET);
  const repository = await newRepository();
  const inside = (...path: string[]) => join(repository.folder, ...path);
  await symlink(secretFile, inside('package-lock.json'));
  await symlink(outside, inside('docs'));
  const urls = [`ext::sh -c ${touch.replace(' ', '% ')}`, `--upload-pack=${touch}`, `file://${outside}`];
  await repository.commit('Start', {
    ...LIBRARY,
    '.gitattributes': '* filter=evil diff=evil merge=evil\n',
    '.gitmodules': urls
      .map((url, i) => `[submodule "../../m${i}"]\npath = m${i}\nurl = ${url}\nupdate = !${touch}\n`)
      .join(''),
  });
  for (const i of urls.keys()) {
    await mkdir(inside(`m${i}`));
    await repository.git('update-index', '--add', '--cacheinfo', `160000,${'a'.repeat(40)},m${i}`);
  }
  await repository.git('commit', '--message', 'Add submodules');
  const names = [`src/$(${touch}).js`, `src/a;${touch}\n.js`, 'src/--output=x.js'];
  await squash(repository, 2, { ...feature('f2'), ...Object.fromEntries(names.map((path) => [path, '\n'])) });

  await mkdir(inside('.git/hooks'));
  for (const hook of ['post-checkout', 'reference-transaction', 'post-index-change', 'pre-auto-gc']) {
    await writeFile(inside('.git/hooks', hook), `#!/bin/sh\n${touch}\n`, { mode: 0o755 });
  }
  await appendFile(
    inside('.git/config'),
    `[core]\nfsmonitor = ${touch}\npager = ${touch}\nsshCommand = ${touch}
[filter "evil"]\nclean = ${touch}\nsmudge = ${touch}\n[diff "evil"]\ntextconv = ${touch}\ncommand = ${touch}
`,
  );

  const config = join(newFolder(), 'config.json');
  await writeFile(config, JSON.stringify({ recipes: [{ repo: 'example/lib', prepare: [LOOK] }] }));
  const source = ['--repo', `example/lib=${repository.folder}`];
  await succeed(['collect', name, '--repeats', '1', '--config', config, ...source], {
    GITHUB_TOKEN: SECRET,
    OTHER: SECRET,
  });
  await succeed(['export', name, '--format', 'harbor', '--out', out]);
});

test("a repository's settings, hooks, submodules, links and file names do nothing on the host", async () => {
  expect(endings(await list(name))).toEqual({ 2: 'accepted' });
  expect(existsSync(canary)).toBe(false);
  expect(await execa('grep', ['-R', SECRET, out], { reject: false })).toMatchObject({ exitCode: 1 });
});

test('builds and tests have few capabilities, and no secret, socket or folder of the host', async () => {
  const image = (await list(name))[0]!.image!;
  for (const [script, capabilities] of [
    ['true', '00000000000000fb'],
    [LOOK, '00000000000004fb'],
  ] as const) {
    const seen = await inImage(image, `${script}; cat /opt/seen`);
    expect(seen).toMatch(new RegExp(`^CapEff:\\s${capabilities}\\nNoNewPrivs:\\s1$`, 'm'));
    expect(seen).not.toMatch(new RegExp(`${SECRET}|\\.sock|${outside}`));
  }
});

test.each([`ln -s ${secretFile} /out`, 'mkdir /out && touch /out/a', 'mkfifo /out', 'truncate -s 1G /out'])(
  'what "%s" leaves is not copied out',
  async (script) => {
    const engine = await testEngine();
    const job = {
      image: engine.baseImage,
      command: ['sh', '-c', script],
      outputs: { '/out': 2 ** 20 },
      limits: Config.parse({}).tests,
    };
    const ran = await runContainer(engine, { ...job, network: 'none' }, new AbortController().signal);
    expect([ran.exitCode, ran.outputs.size]).toEqual([0, 0]);
  },
);
