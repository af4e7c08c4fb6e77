import { posix } from 'node:path';
import { WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { captures } from '../../core/util/text.ts';
import { namedBy, type Given, type Project } from '../ecosystem.ts';
import { declaredIn, packageOf } from '../shared/package.ts';
import { debianLibraries, planOf, step, testCommand } from '../shared/plan.ts';
import { evidenceOf, finalVersion, type ReleaseLines } from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

const LINES: ReleaseLines = [
  { version: '5.1', released: '2006-02-21' },
  { version: '5.2', released: '2011-12-16' },
  { version: '5.3', released: '2015-01-12' },
  { version: '5.4', released: '2020-06-29' },
];

/** conda-forge's 0.9 does not start with the libraries that it is given. */
const NEOVIM_LINES: ReleaseLines = [
  { version: '0.10', released: '2024-05-16' },
  { version: '0.11', released: '2025-03-26' },
  { version: '0.12', released: '2026-03-29' },
];

const PLENARY = { address: 'https://github.com/nvim-lua/plenary.nvim', folder: '/opt/plenary' };
/** Tools that rockspecs list beside the test runner. */
const NOT_NEEDED = /^(lua|luacov.*|luacheck|ldoc|nlua|busted-htest|plenary\.nvim)$/;

function rocksIn(rockspec: string): string[] {
  const lists = captures(rockspec.replace(/--.*/g, ''), /^\s*(?:test_)?dependencies\s*=\s*\{([^}]*)/gm);
  return captures(lists.join().toLowerCase(), /["']([a-z\d][\w.-]*)[^"']*["']/g).filter(
    (name) => !NOT_NEEDED.test(name),
  );
}

const inDebian = (rock: string) => `lua-${rock.replace(/^lua-?(?!ssert)/, '').replaceAll('_', '-')}`;

export async function derive(project: Project, repairs: readonly string[], given: Given) {
  const pack = await packageOf(project, files.manifests);
  const hasModules = project.base.paths.some((path) => path.startsWith(pack.at('lua/')));
  const isPlugin = hasModules && (await project.grep('vim\\.(api|fn|cmd)', '.lua')).length > 0;
  const lines = isPlugin ? NEOVIM_LINES : LINES;
  const names = isPlugin ? ['neovim', 'nvim'] : ['lua', 'luaversion'];
  const choice = finalVersion(lines, await chooseVersion(project, lines, { names }), repairs, given.toolchainVersion);
  const { version } = choice;
  // Neovim's LuaJIT loads the modules of Lua 5.1.
  const dialect = isPlugin ? '5.1' : version;

  const { all, added } = declaredIn(pack, rocksIn);
  const rocks = ['busted', ...all];
  const own = captures(pack.atBase.toLowerCase(), /^\s*(?:local\s+)?package(?:_name)?\s*=\s*["']([a-z\d][\w.-]*)/gm);
  const fromRegistry = repairs.includes('from-registry');
  const isMade = pack.path.endsWith('.rockspec') && (repairs.includes('make-rock') || /\.c["']/.test(pack.withFix));
  const luarocks = `luarocks --lua-version=${dialect}`;
  const fromLuaRocks = [
    ...rocks.map((rock) => `${luarocks} install ${rock}`),
    ...own.map((rock) => `(! ${luarocks} show ${rock} || ${luarocks} remove --force ${rock})`),
  ];
  const hasPlenary = namedBy(repairs, 'add').includes('plenary');
  const plenaryThen = `"$(git rev-list -1 --first-parent --before=${project.date.slice(0, 10)} HEAD)"`;

  const root = posix.join(WORKDIR, pack.folder, '.').replace(/\/$/, '');
  const folders = [
    ...[root, ...['src', 'lua', 'lib'].map((name) => `${root}/${name}`)],
    ...(hasPlenary ? [`${PLENARY.folder}/lua`] : []),
    ...['/usr/local/share', '/usr/share'].map((prefix) => `${prefix}/lua/${dialect}`),
  ];
  const neovim = ['nvim', '--headless', '-i', 'NONE', '-u', 'NORC', '--cmd', 'set runtimepath^=.', '-l'];

  return planOf({
    ecosystem: 'lua',
    toolchain: isPlugin
      ? { name: 'nvim', version, setup: [] }
      : { name: 'lua', version, fromDebian: `lua${version}`, setup: [] },
    ...(fromRegistry && { registry: 'https://luarocks.org/manifest-5.1.zip' }),
    systemPackages: fromRegistry || isMade ? ['luarocks', `lua${dialect}`, `liblua${dialect}-dev`] : [],
    resolution: 'unpinned',
    install: [
      fromRegistry ? fromLuaRocks.join(' && ') : debianLibraries(rocks.map(inDebian), own.map(inDebian)),
      ...(hasPlenary
        ? [
            `git clone -q ${PLENARY.address} ${PLENARY.folder} && cd ${PLENARY.folder} && git checkout -q ${plenaryThen}`,
          ]
        : []),
    ],
    added,
    build: isMade
      ? [step(`${luarocks} make --deps-mode=none ${shellWords(`./${posix.basename(pack.path)}`)}`, pack.folder)]
      : [],
    tests: [
      testCommand('busted', isPlugin ? neovim : [`lua${version}`], {
        cwd: pack.folder,
        env: {
          LUA_PATH: `${folders.map((folder) => `${folder}/?.lua;${folder}/?/init.lua`).join(';')};;`,
          LUA_CPATH: `/usr/local/lib/lua/${dialect}/?.so;/usr/lib/x86_64-linux-gnu/lua/${dialect}/?.so;/usr/lib/aarch64-linux-gnu/lua/${dialect}/?.so;;`,
        },
      }),
    ],
    evidence: [
      evidenceOf(isPlugin ? 'Neovim' : 'Lua', choice),
      { choice: 'rocks', value: rocks.join(', '), source: pack.path || 'there is no rockspec' },
    ],
  });
}
