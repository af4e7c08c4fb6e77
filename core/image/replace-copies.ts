import { shellWords } from '../util/shell.ts';
import { IN_ARCHIVE, type Copy } from './copies.ts';

/** Writes an archive again, with the files of a folder or nothing in place of those under one of its entries. */
const REPLACE_ENTRY = `import os, sys, zipfile
archive, entry, *own = sys.argv[1:]
with zipfile.ZipFile(archive) as old, zipfile.ZipFile(archive + ".new", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as new:
    for info in old.infolist():
        if not (info.filename + "/").startswith(entry + "/"): new.writestr(info, old.read(info))
    for root in own:
        if os.path.isfile(root): new.write(root, entry)
        for folder, _, names in sorted(os.walk(root)):
            for name in [""] + sorted(names): new.write(os.path.join(folder, name), os.path.join(entry, os.path.relpath(folder, root), name))
os.replace(archive + ".new", archive)`;

/** The command that takes a copy out of an image. What depended on it gets the base's own code. */
export function replaceCommand({ path, own }: Copy): string {
  const [archive = '', entry] = path.split(IN_ARCHIVE);
  if (entry !== undefined) {
    return shellWords('/usr/bin/python3', '-I', '-c', REPLACE_ENTRY, archive, entry, ...(own ? [own] : []));
  }
  const remove = shellWords('rm', '-rf', path);
  // A build of an exported Dockerfile may have got other versions, in other folders.
  return own ? `(test ! -e ${shellWords(path)} || (${remove} && ${shellWords('ln', '-s', own, path)}))` : remove;
}
