import type { FileRules, Import } from '../file-rules.ts';

export const BUILD_FILES = {
  cmake: ['CMakeLists.txt'],
  meson: ['meson.build'],
  autotools: ['configure.ac', 'configure.in'],
  configure: ['configure', 'configure.sh', 'configure.py', 'Configure'],
  make: ['GNUmakefile', 'Makefile', 'makefile'],
};

const SOURCE = /\.(?:c|cc|cpp|cxx|h|hh|hpp|hxx)$/;

export const files = {
  languages: {
    c: { extensions: ['.c'] },
    'c++': { extensions: ['.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx'], aliases: ['cpp'] },
  },
  manifests: Object.values(BUILD_FILES).flat(),
  runners: ['ctest', 'meson', 'automake', 'program'],
  tests: {
    files: [/._test\.(?:h|hpp)$/, /(?:.[-_](?:unit)?tests?|^test_.+)\.(?:c|cc|cpp|cxx)$/],
    ambiguousFiles: /_test\.(?:h|hpp)$/,
    isLikelyTest: (folders, file) => SOURCE.test(file) && folders.some((folder) => /^tests?[-_]./.test(folder)),
  },
  neverDocs: /^CMakeLists\.txt$/,
  hookFiles: [/(?:^|\/)CTestCustom\.c?\w+$/],
  imports: { files: SOURCE, importsIn },
} as const satisfies FileRules;

/** An included header also stands for the source file of the same name. */
function importsIn(source: string): Import[] {
  return [...source.matchAll(/^\s*#\s*include\s*["<]([^">]+)\.\w+[">]/gm)].flatMap(([, path = '']): Import[] => {
    const beside: Import = { kind: 'relative', path };
    return path.includes('/') ? [beside, { kind: 'partial', path }] : [beside];
  });
}
