runsIn:
  command: { runner: deno, argv: [deno, test] }
version: deno --version | head -1
files:
  package.json: |
    {}
  test/numbers.test.ts: |
    Deno.test('twice', async (t) => {
      await t.step('of 2', () => {});
      await t.step('of 3', () => Promise.reject(new Error('5 is not 6')));
      await t.step({ name: 'is skipped', ignore: true, fn() {} });
    });
  test/broken.test.ts: |
    import './not-there.ts';
expected:
  test/broken.test.ts: unloaded
  test/numbers.test.ts: clean
  test/numbers.test.ts > twice > of 2: pass
  test/numbers.test.ts > twice > of 3: fail
  test/numbers.test.ts > twice > is skipped: skip
  test/numbers.test.ts > twice: fail
