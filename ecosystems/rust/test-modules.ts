// A module for tests may have files of its own, as with `#[cfg(test)] mod checks;`. Their names do not show it.
import { posix } from 'node:path';
import { foldersAbove } from '../../core/util/tree.ts';
import { parseFile, type Block } from './items.ts';
import { textOf } from './token-trees.ts';

/** Files whose modules lie beside them, and not in a folder of their name. */
const FOLDER_OWNERS = ['lib.rs', 'main.rs', 'mod.rs'];

export interface ModuleFile {
  /** Without `.rs` or `/mod.rs`, and so also the folder of the modules below it. */
  stem: string;
  isTest: boolean;
}

/** The files in which a file's module, or one above it, is declared unless a `path` attribute is used. */
export function filesAbove(path: string): string[] {
  return foldersAbove(path).flatMap((folder) => [
    ...FOLDER_OWNERS.map((name) => posix.join(folder, name)),
    ...(folder === '.' ? [] : [`${folder}.rs`]),
  ]);
}

/** The modules that a file declares and other files hold. */
export function moduleFilesOf(path: string, source: string): ModuleFile[] {
  function declaredIn({ items }: Block, folder: string, pathsFrom: string, isInTest: boolean): ModuleFile[] {
    return items.flatMap(({ head, attributes, block, isTest: isOwnTest }) => {
      const isTest = isInTest || isOwnTest;
      const name = /^mod (\w+)$/.exec(head)?.[1];
      if (!name) return block ? declaredIn(block, folder, pathsFrom, isTest) : [];
      const given = attributes.map((each) => /^path = "(.*)"$/.exec(textOf(each))?.[1]).find(Boolean);
      const stem = given ? stemOf(posix.join(pathsFrom, given)) : posix.join(folder, name);
      return block ? declaredIn(block, stem, stem, isTest) : [{ stem, isTest }];
    });
  }
  const file = parseFile(source);
  const beside = posix.dirname(path);
  return declaredIn(file, FOLDER_OWNERS.includes(posix.basename(path)) ? beside : stemOf(path), beside, file.isTest);
}

/** Whether only tests declare a file's module, or one above it. */
export function isInTestModule(path: string, modules: readonly ModuleFile[]): boolean {
  return [stemOf(path), ...foldersAbove(path)].some((stem) => {
    const declarations = modules.filter((each) => each.stem === stem);
    return declarations.length > 0 && declarations.every(({ isTest }) => isTest);
  });
}

function stemOf(path: string): string {
  return path.replace(/(\/mod)?\.rs$/, '');
}
