import { isBuiltin } from 'node:module';
import { captures, unique } from '../../core/util/text.ts';
import type { Failure } from '../ecosystem.ts';
import type { Repair } from './diagnose.ts';
import { lastAttemptIn } from './install/log.ts';
import { PACKAGE_NAME } from './manifest.ts';

/** As Node, Jest, Vite, TypeScript and webpack say it. */
const NOT_FOUND =
  /(?:Cannot find (?:module|package|dependency)|Failed to resolve import|Can't resolve) ['"]((?:@[^/'"]+\/)?[^/'"]+)[^'"]*['"]/gi;
/** Older versions of Vite put no quotes around the name. */
const NOT_LOADED = /Failed to load url ((?:@[^/\s]+\/)?[^/\s]+|\/)/g;
const NO_SUCH_PATH = /Cannot find (?:module|package) ['"](\/)/gi;
/** A runner that is not installed is taken for a script in the folder of the tests, or for a program. */
const NO_RUNNER =
  /(?:Cannot find module '\/testbed\/(?:[^']*\/)?|spawn |: )_?(mocha|jest|ava|tape?|jasmine|vitest|vows|nodeunit|qunit)(?:'| ENOENT|: (?:command )?not found)/g;

const NO_BINARY =
  /Could not locate the bindings file|Cannot find module '[^']*(\.node|build\/Release[^']*)'|No native build was found|Something went wrong installing the "sharp"|Node Sass could not find a binding|node-sass\/vendor|Missing binding/;
const PACKAGE_IN_PATH = /node_modules\/((?:@[\w.-]+\/)?\w[\w.-]*)\/(?!node_modules)/g;
const LOADER = /^(bindings|node-gyp-build|(@mapbox\/)?node-pre-gyp|jest-.*|@jest\/.*)$/;

const MAX_ADDED = 8;

/** The add-ons whose binaries are missing. Each is the first package in the paths that follow the message. */
export function unbuiltIn(log: string): string[] {
  const lines = log.split('\n');
  return unique(
    lines.flatMap((line, i) => {
      const near = NO_BINARY.test(line) ? lines.slice(i, i + 25).join('\n') : '';
      return captures(near, PACKAGE_IN_PATH).find((name) => !LOADER.test(name)) ?? [];
    }),
  );
}

/** The packages that a log misses. A path stands as its first segment, such as `.`. */
export function missedIn(log: string): string[] {
  return unique([NOT_FOUND, NOT_LOADED, NO_SUCH_PATH].flatMap((pattern) => captures(log, pattern)));
}

export function suggest({ at, log }: Failure): Repair[] {
  if (at === 'toolchain') return [];
  if (at === 'dependencies')
    return /EBADPLATFORM|The (platform|CPU architecture) ".*" is incompatible with this module/.test(lastAttemptIn(log))
      ? ['any-platform']
      : [];
  const missing = unique([...captures(log, NOT_FOUND), ...captures(log, NO_RUNNER)]);
  const added = missing.filter((name) => PACKAGE_NAME.test(name) && !isBuiltin(name)).slice(0, MAX_ADDED);
  return [...added.map((name) => `add ${name}` as const), ...unbuiltIn(log).map((name) => `compile ${name}` as const)];
}
