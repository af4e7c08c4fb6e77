// Runs the install scripts of the installed packages one by one, so that one which fails does not undo the others.
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { TOOLCHAIN_PREFIX } from '../../../core/image/recipe.ts';
import { lastLines } from '../../../core/util/text.ts';
import { foldersAbove } from '../../../core/util/tree.ts';
import type { Manifest } from '../manifest.ts';
import type { Job } from './job.ts';
import { NOT_BUILT, say } from './log.ts';
import { run } from './run.ts';
import { manifestIn } from './staged.ts';

interface Installed {
  folder: string;
  manifest: Manifest;
}

const EVENTS = ['preinstall', 'install', 'postinstall'] as const;
/** Where the toolchain's npm has `node-gyp`: up to npm 6, and since. */
const NODE_GYP = ['bin/node-gyp-bin', 'node_modules/@npmcli/run-script/lib/node-gyp-bin'];
const NPM = `${TOOLCHAIN_PREFIX}/lib/node_modules/npm`;
const SECONDS_UNLESS_NEEDED = 600;

/** Links are not followed. They lead to the project's own packages or, with pnpm, to folders under `.pnpm`. */
async function installedIn(modules: string): Promise<Installed[]> {
  const found: Installed[] = [];
  const entries = existsSync(modules) ? await readdir(modules, { withFileTypes: true }) : [];
  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    const folder = join(modules, name);
    const manifest = await manifestIn(folder);
    if (manifest) found.push({ folder, manifest });
    found.push(
      ...(await installedIn(
        /^(@.*|\.pnpm)$/.test(name) && !modules.endsWith('.pnpm') ? folder : join(folder, 'node_modules'),
      )),
    );
  }
  return found;
}

function afterTheirDependencies(packages: Installed[]): Installed[] {
  const byName = new Map<string | undefined, Installed[]>();
  for (const each of packages) byName.set(each.manifest.name, [...(byName.get(each.manifest.name) ?? []), each]);
  const seen = new Set<Installed>();
  const visit = (each: Installed): Installed[] => {
    if (seen.has(each)) return [];
    seen.add(each);
    return [
      ...Object.keys(each.manifest.dependencies ?? {})
        .flatMap((name) => byName.get(name) ?? [])
        .flatMap(visit),
      each,
    ];
  };
  return packages.flatMap(visit);
}

/** The output of the script that failed, if one did. */
async function build({ folder, manifest }: Installed, env: NodeJS.ProcessEnv, timeoutSeconds?: number) {
  const { name, version, scripts: declared = {} } = manifest;
  const isAddOn = existsSync(join(folder, 'binding.gyp')) && !declared.preinstall && manifest.gypfile !== false;
  const scripts: Partial<Record<string, string>> = { ...(isAddOn && { install: 'node-gyp rebuild' }), ...declared };
  const programs = [folder, ...foldersAbove(folder)].map((each) => resolve(each, 'node_modules/.bin'));
  for (const event of EVENTS) {
    const script = scripts[event];
    if (!script) continue;
    const variables = {
      ...env,
      PATH: [...programs, ...NODE_GYP.map((each) => join(NPM, each)), process.env.PATH].join(':'),
      INIT_CWD: process.cwd(),
      npm_config_node_gyp: `${NPM}/node_modules/node-gyp/bin/node-gyp.js`,
      npm_config_user_agent: 'npm',
      npm_execpath: `${NPM}/bin/npm-cli.js`,
      npm_node_execpath: `${TOOLCHAIN_PREFIX}/bin/node`,
      npm_lifecycle_event: event,
      npm_package_name: name,
      npm_package_version: version,
    };
    const { succeeded, output } = await run({
      argv: ['sh', '-c', script],
      cwd: folder,
      env: variables,
      timeoutSeconds,
    });
    if (!succeeded) return output;
  }
  return undefined;
}

/** False if a package that must build fails. The tests decide whether any other matters. */
export async function runInstallScripts(
  folders: string[],
  { 'must-build': needed, keep }: Job,
  env: NodeJS.ProcessEnv,
): Promise<boolean> {
  const packages = (await Promise.all(folders.map((folder) => installedIn(join(folder, 'node_modules'))))).flat();
  const askers = [...packages.map(({ manifest }) => manifest), ...(await Promise.all(folders.map(manifestIn)))];
  for (const installed of afterTheirDependencies(packages)) {
    const { name = '', version = '' } = installed.manifest;
    const isNeeded = needed.includes(name);
    const failure = await build(installed, env, isNeeded ? undefined : SECONDS_UNLESS_NEEDED);
    if (failure === undefined) continue;
    if (isNeeded) {
      say(`${NOT_BUILT}${name}@${version}\n${failure}`);
      return false;
    }
    // What depends on an optional package expects it to work or to be absent.
    const asking = askers.filter(
      (each) => each?.optionalDependencies?.[name] ?? each?.dependencies?.[name] ?? each?.devDependencies?.[name],
    );
    const isOptional = asking.length > 0 && asking.every((each) => each?.optionalDependencies?.[name]);
    const isLeftOut = isOptional && !keep.includes(name);
    if (isLeftOut) await rm(installed.folder, { recursive: true });
    say(
      `the install script of ${name}@${version} failed, so it is left ${isLeftOut ? 'out' : 'unbuilt'}\n${lastLines(failure, 8)}`,
    );
  }
  return true;
}
