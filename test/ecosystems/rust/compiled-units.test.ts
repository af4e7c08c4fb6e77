import { expect, test } from 'vitest';
import { outsideUnitsIn } from '../../../ecosystems/rust/compiled-units.ts';

test("the units of outside crates are read in both of Cargo's spellings, and the workspace's own are not", () => {
  const hash = (digit: string) => digit.repeat(16);
  const index = 'registry+https://github.com/rust-lang/crates.io-index';
  const messages = [
    { package_id: `itoa 1.0.0 (${index})`, filenames: [`/t/debug/deps/libitoa-${hash('a')}.rlib`] },
    { package_id: `${index}#libc@0.2.0`, filenames: [`/t/debug/build/libc-${hash('b')}/build-script-build`] },
    { package_id: `${index}#libc@0.2.0`, out_dir: `/t/debug/build/libc-${hash('c')}/out` },
    { package_id: 'path+file:///testbed#numbers@1.0.0', filenames: [`/t/debug/deps/numbers-${hash('d')}`] },
    { reason: 'build-finished', success: true },
  ];
  const output = [...messages.map((message) => JSON.stringify(message)), 'a macro printed this'].join('\n');
  expect([...outsideUnitsIn(output)]).toEqual(['a', 'b', 'c'].map(hash));
});
