import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planBuild } from '../../../core/image/build-script.ts';
import { secretsOf, withoutSecrets } from '../../../core/image/network/network.ts';
import { shellWords } from '../../../core/util/shell.ts';

test("a layer's variables and folder come on top of its parent's", () => {
  const { config } = planBuild(
    [{ kind: 'env', variables: [['A', 'new=1']] }, { kind: 'path', folders: ['/x', '/y'] }, { kind: 'workdir' }],
    { Env: ['PATH=/bin', 'A=old', 'B=b=c'], WorkingDir: '' },
  );
  expect(config).toEqual({ Env: ['PATH=/x:/y:/bin', 'A=new=1', 'B=b=c'], WorkingDir: '/testbed' });
});

test("a repository's text reaches its step as it is", async () => {
  const parts = fc.constantFrom('\n', '\\', '"', "'", '#', '$(x)', '`', ' ', '!', '~', '{a,b}', '*', ';', 'a');
  const texts = fc.sample(
    fc.array(parts).map((each) => each.join('')),
    { seed: 1, numRuns: 300 },
  );
  const { stdout } = await execa('bash', ['-c', shellWords('printf', '%s\\0', ...texts)]);
  expect(stdout.split('\0').slice(0, -1)).toEqual(texts);
});

test('a login is blanked in each spelling, and a short password only where it stands as one', () => {
  const secrets = secretsOf({
    proxy: { https: 'http://me:p%40ss@proxy' },
    mirrors: { npm: 'https://0123456789abcdef@npm' },
  });
  const log = 'http://me:p%40ss@proxy me:p@ss@proxy Basic bWU6cEBzcw== token=0123456789abcdef p@ss';
  expect(withoutSecrets(log, secrets)).toBe('http://***proxy ***proxy Basic *** token=*** p@ss');
});
