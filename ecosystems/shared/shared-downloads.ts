// Commands by which a dependency build leaves its downloads for the repository's others. A package manager takes from
// there only what its own manifests ask for. With no cache volume, as in an exported Dockerfile, they do nothing.
import { CACHE_FOLDER } from '../../core/image/network/build-files.ts';

export const sharedFolder = (name: string) => `${CACHE_FOLDER}/${name}`;

/** `folder` is shell text. A file appears by a hard link, so that no build finds half of one. */
export function shareDownloads(name: string, folder: string, extensions: readonly string[]): string {
  const names = extensions.map((extension) => `-name '*.${extension}'`).join(' -o ');
  const share = [
    `cd ${folder}`,
    `draft=$(mktemp -d -p ${CACHE_FOLDER})`,
    `find . -type f '(' ${names} ')' -exec cp --parents -t $draft {} +`,
    `cp -rlnT $draft ${sharedFolder(name)}`,
    'rm -r $draft',
  ];
  // Another build may be adding the same file.
  return `(test ! -d ${CACHE_FOLDER} || test ! -d ${folder} || (${share.join(' && ')}) || echo 'Not all is shared.')`;
}

/** For a package manager that looks only in its own `folder`. */
export function linkDownloads(name: string, folder: string): string {
  const shared = sharedFolder(name);
  return `(test ! -d ${shared} || (mkdir -p ${folder} && cp -rsT ${shared} ${folder}))`;
}
