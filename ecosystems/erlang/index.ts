import { diagnoseByLog, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { packageOf } from '../shared/package.ts';
import { lockedBy, planOf, step, testCommand } from '../shared/plan.ts';
import { evidenceOf, finalVersion, VERSION_REPAIRS, type ReleaseLines } from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

/** The versions that can load Debian's rebar3, which was compiled by the first of them. */
const LINES: ReleaseLines = [
  { version: '25', released: '2022-05-18' },
  { version: '26', released: '2023-05-16' },
  { version: '27', released: '2024-05-20' },
];

const ALLOW_WARNINGS = '[nowarn_deprecated_function, nowarn_removed, nowarn_export_all, nowarn_match_float_zero]';

export const erlang: Ecosystem = {
  name: 'erlang',
  files,
  isTestSource: (path) => path.endsWith('.erl') && !path.includes('_SUITE_data/'),
  leastSecondsFor: () => 0.1,
  derive,
  diagnose: diagnoseByLog([
    { cause: 'toolchain-too-old', pattern: /OTP release \S+ or later is required/ },
    {
      cause: 'warnings-as-errors',
      pattern: /warnings being treated as errors|is (deprecated|removed)|export_all flag enabled/,
    },
    { cause: 'compile-error', pattern: /Compiling \S+ failed/ },
    { cause: 'package-not-found', pattern: /Package not found|Failed to fetch and copy dep/ },
  ]),
  repairs: { ...VERSION_REPAIRS, 'warnings-as-errors': ['allow-warnings', 'older-toolchain'] },
};

async function derive(project: Project, repairs: readonly string[], given: Given) {
  const pack = await packageOf(project, files.manifests);
  const settings = pack.withFix.replace(/%.*/g, '');
  const least = { version: /minimum_otp_vsn,\s*"(\d+)/.exec(settings)?.[1], source: pack.path };
  const derived = await chooseVersion(project, LINES, { names: ['erlang', 'otp'], least });
  const choice = finalVersion(LINES, derived, repairs, given.toolchainVersion);

  return planOf({
    ecosystem: 'erlang',
    toolchain: { name: 'erlang', version: choice.version, setup: [] },
    ...(/\{\s*deps\s*,\s*\[\s*[^\s\]]/.test(settings) && { registry: 'https://repo.hex.pm/public_key' }),
    systemPackages: ['rebar3'],
    env: repairs.includes('allow-warnings') ? { ERL_COMPILER_OPTIONS: ALLOW_WARNINGS } : {},
    ...lockedBy(project, pack.at('rebar.lock')),
    build: [step('rebar3 as test compile', pack.folder)],
    tests: [testCommand('eunit-ct', ['escript'], { cwd: pack.folder })],
    evidence: [evidenceOf('Erlang/OTP', choice)],
  });
}
