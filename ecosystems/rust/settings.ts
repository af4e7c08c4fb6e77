// The variables under which Cargo and the tests run.
import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { WORKDIR } from '../../core/image/recipe.ts';
import { captures } from '../../core/util/text.ts';
import { fileIn, readData, readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { optionValues } from '../shared/ci/test-call.ts';
import { PROCESS_PER_TEST } from './files.ts';

const Variable = z.union([z.string(), z.object({ value: z.string(), relative: z.boolean().default(false) })]);
const Config = z.object({ env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), Variable) });

const configPath = ({ base }: Project, root: string) =>
  fileIn(base, root, ['.cargo/config.toml', '.cargo/config']) ?? '';

/** Undoes what the project's settings ask of the machine, and what they make of a later compiler's warnings. */
export async function compilerVariables(project: Project, root: string, repairs: readonly string[]) {
  const config = ((await readText(project.base, configPath(project, root))) ?? '').replace(/^\s*#.*/gm, '');
  const denials = await project.grep('^#!.(cfg_attr.test, )?deny.(.*, ?)?(warnings|unused)[,)]', '.rs');
  const allowsWarnings = repairs.includes('allow-warnings') || denials.length > 0 || /-D\W*warnings/.test(config);
  // The variable takes the place of all flags in the settings, and code may depend on these.
  const options = captures(config, /--cfg[\s"',=]+(\w+)\b(?![=\\])/g).map((name) => `--cfg=${name}`);
  const RUSTFLAGS = ['--cap-lints=warn', ...options].join(' ');
  return {
    ...((allowsWarnings || /fuse-ld|target-cpu/.test(config)) && { RUSTFLAGS }),
    ...(/^\s*linker\s*=/m.test(config) && {
      CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER: 'cc',
      CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER: 'cc',
    }),
    ...(/^\s*rustc-wrapper\s*=/m.test(config) && { RUSTC_WRAPPER: '' }),
  };
}

/** What Cargo or nextest would give the test programs, which the grader starts itself. */
export async function testVariables(
  project: Project,
  root: string,
  inCi: readonly string[],
  repairs: readonly string[],
) {
  const { env = {} } = (await readData(project.base, configPath(project, root), parseToml, Config)) ?? {};
  const configured = Object.entries(env).map(([name, variable]): [string, string] => {
    if (typeof variable === 'string') return [name, variable];
    return [name, variable.relative ? posix.join(WORKDIR, root, variable.value) : variable.value];
  });
  const usesNextest = inCi.includes('nextest') || project.base.paths.includes(posix.join(root, '.config/nextest.toml'));
  return {
    ...Object.fromEntries(configured),
    ...(optionValues(inCi, '--test-threads').includes('1') && { RUST_TEST_THREADS: '1' }),
    ...((usesNextest || repairs.includes('process-per-test')) && { NEXTEST_EXECUTION_MODE: PROCESS_PER_TEST }),
  };
}
