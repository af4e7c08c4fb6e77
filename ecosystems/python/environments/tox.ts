import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { captures } from '../../../core/util/text.ts';
import { lenient, readData, readText, type Tree } from '../../../core/util/tree.ts';
import { compareVersions } from '../../shared/release-lines.ts';
import { linesOf, parseIni } from '../ini.ts';
import { nameOf } from '../requirement.ts';
import { readLines, withoutComment, type Listed } from '../requirements.ts';

const Lines = z.array(z.string().catch('')).catch([]);
const Native = z.object({
  legacy_tox_ini: lenient(z.string()),
  env_run_base: lenient(z.object({ deps: Lines, extras: Lines, dependency_groups: Lines })),
});
const Pyproject = z.object({ tool: z.object({ tox: Native }) });

const CONDITION = /^([\w!{},.-]+):\s+(.*)$/;

/** The lines of a setting of tox's default environment, wherever the project keeps it. */
export async function toxSettings(tree: Tree, folder: string): Promise<(key: string) => string[]> {
  const at = (name: string) => posix.join(folder, name);
  const native =
    (await readData(tree, at('tox.toml'), parseToml, Native)) ??
    (await readData(tree, at('pyproject.toml'), parseToml, Pyproject))?.tool.tox;
  const ini = parseIni(
    (await readText(tree, at('tox.ini'))) ?? native?.legacy_tox_ini ?? (await readText(tree, at('setup.cfg'))),
  );
  const fromToml = new Map(Object.entries(native?.env_run_base ?? {}));
  const sections = [...ini.keys()].filter((name) => /^testenv(:(py|unit|(unit|py)?tests?))?$/.test(name));
  const valueOf = (section: string, key: string) => ini.get(section)?.get(key) ?? '';
  return (key) => {
    const text = sections.map((section) => valueOf(section, key)).join('\n');
    const expanded = text.replace(/\{\[([^\]]+)\](\w+)\}/g, (_all, section: string, name: string) =>
      valueOf(section, name),
    );
    return [...linesOf(expanded).map(withoutComment), ...(fromToml.get(key) ?? [])];
  };
}

export async function fromTox(tree: Tree, folder: string): Promise<Listed & { groups: string[] }> {
  const linesAt = await toxSettings(tree, folder);
  const deps = linesAt('deps');
  // A line with a condition, such as `py27: mock`, names no package as it stands, and so drops out.
  const listed = await readLines(tree, folder, [...deps, ...newestVariants(deps)].join('\n'));
  const namesAt = (key: string) => linesAt(key).flatMap((line) => (line.includes(':') ? [] : line.split(/[\s,]+/)));
  return { ...listed, extras: [...listed.extras, ...namesAt('extras')], groups: namesAt('dependency_groups') };
}

/** Where tox tries several versions of a package, as in `django42: Django>=4.2,<5`, the newest that it names. */
function newestVariants(deps: string[]): string[] {
  const versionOf = (line: string) => captures(line, /(?:[=~>]=|>)\s*(\d[\d.]*)/g)[0] ?? '';
  const variants = deps
    .map((line) => CONDITION.exec(line) ?? [])
    .flatMap(([, factor = '', line = '']) => (/\d/.test(factor) && !/^!?py(py)?\{?\d/.test(factor) ? line : []))
    .filter(versionOf)
    .sort((a, b) => compareVersions(versionOf(a), versionOf(b)));
  return [...new Map(variants.map((line) => [nameOf(line), line])).values()];
}
