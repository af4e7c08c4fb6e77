// Installs Python packages. One that cannot be had or built is taken at its nearest version, or left out.
//   install-nearest.mjs REQUIREMENTS CONSTRAINTS
//   install-nearest.mjs --checkout FOLDER       what the packages that are installed from there require
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { normalName } from '../requirement.ts';
import { NearestSearch } from './nearest/search.ts';
import { Changes, Settings } from './nearest/settings.ts';
import { DEBIAN_PYTHON, run, uvInstaller } from './nearest/uv.ts';

/** The project's own Python may be too old to have `importlib.metadata`. */
const LIST_CHECKOUT = `
import importlib.metadata, json, subprocess, sys
python, root = sys.argv[1:]
paths = json.loads(subprocess.check_output([python, "-c", "import json, sys; print(json.dumps(sys.path[1:]))"]))
is_own = lambda each: str(each.locate_file("")).startswith(root) or f"file://{root}" in (each.read_text("direct_url.json") or "")
print(json.dumps({each.name: each.requires or [] for each in importlib.metadata.distributions(path=paths) if is_own(each)}))`;

const beside = (name: string) => join(import.meta.dirname, name);
const readJson = (path: string): unknown => JSON.parse(readFileSync(path, 'utf8'));
const linesOf = (path: string) => readFileSync(path, 'utf8').match(/^\w.*/gm) ?? [];

const settings = Settings.parse(readJson(beside('settings.json')));
const [first = '', second = ''] = process.argv.slice(2);

function requiredByCheckout(root: string): string[] {
  const listed = /^\{.*\}$/m.exec(run([DEBIAN_PYTHON, '-c', LIST_CHECKOUT, settings.python, root]).output)?.[0];
  const packages = z.record(z.string(), z.array(z.string())).parse(JSON.parse(listed ?? ''));
  settings.absent.push(...Object.keys(packages).map(normalName));
  // A package from an address is taken from the registry, where it has a date.
  return Object.values(packages).flatMap((lines) =>
    lines.flatMap((line) => (/\bextra\s*==/.test(line) ? [] : line.replace(/\s*@\s*\S+/, ''))),
  );
}

const requirements = first === '--checkout' ? requiredByCheckout(second) : linesOf(first);
const known = existsSync(beside('changes.json')) ? Changes.parse(readJson(beside('changes.json'))) : {};
const search = new NearestSearch(uvInstaller(settings, beside('locked.txt')), settings, known);
const { isDone, output } = search.install(requirements, first === '--checkout' ? [] : linesOf(second));
console.log(output);
writeFileSync(beside('changes.json'), JSON.stringify(Object.fromEntries(search.changes)));
process.exitCode = isDone ? 0 : 1;
