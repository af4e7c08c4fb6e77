// uv names one failure at a time. Each is answered here, where it happens, so that all together cost one build.
import { captures } from '../../../../core/util/text.ts';
import { nameOf, normalName, versionsOf, withVersions } from '../../requirement.ts';
import type { Changes, Settings } from './settings.ts';
import type { Installer, Lists, Outcome } from './uv.ts';

const MAX_ROUNDS = 200;
const MAX_CHANGES_OF_ONE = 3;
/** Cython 3 refuses much older code, setuptools 58 dropped 2to3, and setuptools 46 dropped `Feature`. */
const OLD_CYTHON = ['cython<3'];
const OLD_SETUPTOOLS = ['setuptools<58', 'setuptools<46'].map((tool) => [tool, ...OLD_CYTHON]);
const LACKS_A_FILE =
  /fatal error: \S+ No such file|cannot find -l|not found in the pkg-config|(:|executable) not found/;

const NAMED = String.raw`([A-Za-z0-9](?:[\w.-]*\w)?)(?:\[[^\]]*\])?(?:\{[^}]*\})?`;
const VERSIONS = String.raw`((?:,?(?:===?|[<>!~]=|[<>])\d(?:[\w.*+!]*[\w*])?)+)`;
/** How uv says what one package asks of another. */
const ASKED = [
  `depends? on (?!Python\\b|one of)${NAMED}${VERSIONS}?`,
  `depends? on \\S+ and ${NAMED}${VERSIONS}`,
  `${NAMED} was not found in the package`,
].map((source) => new RegExp(source, 'g'));

export class NearestSearch {
  readonly changes: Map<string, string | null>;
  readonly #installer: Installer;
  readonly #settings: Settings;
  readonly #changed: string[] = [];
  readonly #rebuilt = new Set<string>();

  constructor(installer: Installer, settings: Settings, known: Changes) {
    this.#installer = installer;
    this.#settings = settings;
    this.changes = new Map(Object.entries(known));
  }

  install(requirements: string[], constraints: string[]): Outcome {
    for (let round = 0; ; round++) {
      const lists = this.#listsFor(requirements, constraints);
      const outcome = this.#installer.install(lists);
      const message = outcome.output.replace(/\s+/g, ' ');
      if (outcome.isDone || round > MAX_ROUNDS || !this.#mend(message, lists)) return outcome;
    }
  }

  #listsFor(declared: string[], limits: string[]): Lists {
    const spelled = (line: string, version: string) => withVersions(line, version && `==${version}`);
    const changed = (lines: string[]) =>
      lines.flatMap((line) => {
        const version = this.changes.get(nameOf(line));
        return version === undefined ? line : version === null ? [] : spelled(line, version);
      });
    const requirements = changed(declared);
    const all = new Map([...this.changes, ...this.#settings.absent.map((name) => [name, null] as const)]);
    // An override also holds against what other packages ask for. It must repeat the extras, or they would be lost.
    const overrides = [...all].map(([name, version]) =>
      version === null
        ? `${name}; sys_platform == "never"`
        : spelled(requirements.find((line) => nameOf(line) === name)?.replace(/;.*/, '') ?? name, version),
    );
    const undated = [...this.changes].flatMap(([name, version]) => (version ? name : []));
    return { requirements, constraints: changed(limits), overrides, undated };
  }

  /** Returns whether there is anything new to try. */
  #mend(message: string, { requirements, constraints }: Lists): boolean {
    const [, name, version = ''] =
      /Failed to (?:download and build|build|download) `([\w.-]+)==([^`]+)/.exec(message) ?? [];
    if (name) return this.#mendBuild(normalName(name), version, message);
    const reasons = /No solution found.*?Because (.*?)(?:hint:|$)/.exec(message)?.[1];
    return reasons !== undefined && this.#mendResolution(reasons, [...requirements, ...constraints]);
  }

  #mendBuild(name: string, version: string, message: string): boolean {
    // The build fails, so that the next recipe can bring that file from Debian.
    if (this.#settings.imported.includes(name) && LACKS_A_FILE.test(message)) return false;
    const pin = `${name}==${version}`;
    // uv reads an old Python's packages with a new one, so pip may well build what uv could not.
    const first = this.#settings.oldPython ? [[]] : /cython/i.test(message) ? [OLD_CYTHON] : [];
    const attempts = this.#rebuilt.has(pin) ? [] : [...first, ...OLD_SETUPTOOLS];
    this.#rebuilt.add(pin);
    if (!attempts.some((tools) => this.#installer.build(pin, tools))) {
      return this.#change(name, this.#nearest(name, `==${version}`, true), `${version} does not build`);
    }
    console.log(`${pin} is built with older tools`);
    return true;
  }

  #mendResolution(reasons: string, lines: string[]): boolean {
    const named = captures(reasons, /([\w.-]*\w)/g).map(normalName);
    // uv repeats the versions of a line whose marker holds.
    const applies = (line: string) =>
      !line.includes(';') || reasons.includes(/\d+(\.\d+)?/.exec(versionsOf(line))?.[0] ?? '');
    const isRequired = (line: string) => Number(this.#settings.required.includes(nameOf(line)));
    // The tests' tools give way before what the project itself requires.
    const own = lines
      .filter((line) => named.includes(nameOf(line)) && applies(line))
      .sort((a, b) => isRequired(a) - isRequired(b));
    const asked = [
      ...own.map((line) => ({ name: nameOf(line), versions: versionsOf(line) })),
      ...ASKED.flatMap((pattern) => [...reasons.matchAll(pattern)]).map(([, name = '', versions = '']) => ({
        name: normalName(name),
        versions,
      })),
    ].filter(({ name }) => this.changes.get(name) !== null && !this.#settings.absent.includes(name));

    for (const { name, versions } of new Map(asked.map((each) => [each.name + each.versions, each])).values()) {
      if (this.changes.has(name) || this.#installer.find(name, versions)) continue;
      return this.#change(name, this.#nearest(name, versions, false), `${name}${versions} cannot be had`);
    }
    const pinned = asked.find(({ name, versions }) => versions && this.changes.get(name) !== '');
    if (pinned) return this.#change(pinned.name, '', 'its versions conflict with others');
    return own[0] !== undefined && this.#change(nameOf(own[0]), null, 'it conflicts with others');
  }

  /** The first release from the wanted one on, or the last before it if that is of a closer series. */
  #nearest(name: string, versions: string, needsWheel: boolean): string | null {
    const find = (range: string, isLowest: boolean) => this.#installer.find(name, range, { isLowest, needsWheel });
    const bound = /(?:==|>=?|~=)(\d+(?:\.\d+)*)/.exec(versions)?.[1];
    if (!bound) return find(versions, true) ?? find('', true) ?? null;
    const shared = (version: string) =>
      [...version.split('.'), ''].findIndex((part, i) => part !== bound.split('.')[i]);
    const found = [find(`>=${bound}`, true) ?? [], find(`<=${bound}`, false) ?? []].flat();
    return found.sort((a, b) => shared(b) - shared(a))[0] ?? null;
  }

  #change(name: string, wanted: string | null, why: string): true {
    this.#changed.push(name);
    const version = this.#changed.filter((each) => each === name).length > MAX_CHANGES_OF_ONE ? null : wanted;
    this.changes.set(name, version);
    console.log(`${name} is ${version === null ? 'left out' : `taken at ${version || 'any version'}`}, as ${why}`);
    return true;
  }
}
