// Karma's results name no file, so the browser finds it in the stack trace of each declaration.
import type { ClientSettings } from './karma-protocol.ts';

/** Preprocessors change a file's suffix. */
const stemOf = (path: string) => path.replace(/\.\w+$/, '');

function resolve(folder: string, path: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${path}`.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

/**
 * Gives the outermost test file in a stack trace. Karma serves files under `/base` and `/absolute`, and webpack names a
 * module's function or its evaluated source by a path that begins with a dot.
 */
export function fileFinder(
  settings: Pick<ClientSettings, 'testFiles' | 'folders'>,
): (stack: string) => string | undefined {
  const byStem = new Map(settings.testFiles.map((file) => [stemOf(file), file]));
  const byPath = new Set(settings.testFiles);
  function filesNamedBy(match: RegExpMatchArray): string[] {
    const path = (match[2] ?? '').replace(/%20/g, ' ');
    const folders = match[1] === '/absolute' ? ['/'] : settings.folders;
    return folders.flatMap((folder) => {
      const full = resolve(folder, match[1]?.startsWith('.') ? match[1] + path : path);
      return byPath.has(full) ? full : (byStem.get(stemOf(full)) ?? []);
    });
  }
  return (stack) => {
    const frames = stack.split('\n').filter((line) => /^\s*at /.test(line));
    const paths = frames.reverse().flatMap((frame) => {
      // In `Object../a.js` the first dot belongs to the name of the function.
      const text = frame.replace(/^(\s*at \w+)\./, '$1 ');
      return [...text.matchAll(/(\/base|\/absolute|\.\.?)(\/[^\s?:()]+)/g)];
    });
    return paths.flatMap(filesNamedBy)[0];
  };
}
