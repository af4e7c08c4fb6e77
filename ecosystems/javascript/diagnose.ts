import type { Cause } from '../../core/domain/vocabulary.ts';
import { matchCause, type Failure, type LogPattern } from '../ecosystem.ts';

export type Repair =
  | 'loose-lockfile'
  | 'no-lockfile'
  | 'merge-date'
  | 'legacy-peers'
  | 'no-install-scripts'
  | 'registry-packages-only'
  | 'build-first'
  | 'touched-packages'
  | 'newer-node'
  | 'much-newer-node'
  | 'older-node';

export const REPAIRS: Partial<Record<Cause, Repair[]>> = {
  'toolchain-unavailable': ['newer-node', 'older-node'],
  'toolchain-too-old': ['newer-node', 'much-newer-node', 'build-first'],
  'toolchain-too-new': ['older-node'],
  'lockfile-out-of-sync': ['loose-lockfile', 'no-lockfile'],
  'peer-conflict': ['legacy-peers'],
  'package-not-found': ['merge-date', 'no-lockfile'],
  'unreachable-download': ['registry-packages-only', 'no-lockfile'],
  'integrity-mismatch': ['no-lockfile'],
  'install-script': ['no-install-scripts', 'older-node'],
  'needs-build': ['build-first', 'touched-packages', 'merge-date', 'no-lockfile', 'newer-node'],
  'build-timeout': ['touched-packages'],
  'build-too-large': ['touched-packages'],
  'compile-error': ['touched-packages', 'newer-node', 'older-node'],
  'no-passing-tests': ['build-first', 'touched-packages', 'newer-node', 'no-lockfile', 'older-node'],
  'tests-not-run': ['build-first', 'merge-date', 'newer-node'],
  unknown: ['touched-packages', 'loose-lockfile', 'no-lockfile', 'newer-node', 'no-install-scripts'],
};

/** The first match wins. An install script's own network error says nothing about the registry, so it comes early. */
const INSTALL_PATTERNS: LogPattern[] = [
  {
    cause: 'unreachable-download',
    pattern: /(git|ssh)\b.* ls-remote|Command: git|ERR_PNPM_GIT|Could not resolve host/,
  },
  {
    cause: 'install-script',
    pattern: /ELIFECYCLE|npm (ERR!|error) command failed|^error .*: Command failed|YN0009|_IGNORED_BUILDS/m,
  },
  {
    cause: 'lockfile-out-of-sync',
    pattern: /can only install packages when|lockfile needs to be updated|YN0028|ERR_PNPM_\w*LOCKFILE/,
  },
  { cause: 'peer-conflict', pattern: /code ERESOLVE|ERR_PNPM_PEER_DEP_ISSUES/ },
  {
    cause: 'toolchain-too-old',
    pattern: /code (EBADENGINE|ENOTSUP)|_UNSUPPORTED_ENGINE|requires (at least Node|a Node version)/,
  },
  { cause: 'integrity-mismatch', pattern: /code EINTEGRITY|Integrity check failed|YN0018|_TARBALL_INTEGRITY/ },
  { cause: 'invalid-manifest', pattern: /code (EJSONPARSE|EINVALIDPACKAGENAME|EINVALIDTAGNAME|EUNSUPPORTEDPROTOCOL)/ },
  {
    cause: 'package-not-found',
    pattern: /code (ETARGET|ENOVERSIONS|E40[134])|No matching version|Couldn't find (any v|pack)/,
  },
  { cause: 'package-not-found', pattern: /Request failed \\?"40[134]|_FETCH_40[134]|YN0035.*40[134]|YN0082/ },
  { cause: 'unreachable-download', pattern: /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|CERT_|_CERT\b/ },
  {
    cause: 'registry-error',
    pattern: /ECONNRESET|E(SOCKET)?TIMEDOUT|ERR_SOCKET_TIMEOUT|(code E|_FETCH_|failed \\?")(429|5\d\d)/,
  },
];

const CODE_PATTERNS: LogPattern[] = [
  {
    cause: 'toolchain-too-new',
    pattern: /ERR_OSSL_EVP_UNSUPPORTED|primordials is not defined|No such module: http_parser/,
  },
  {
    cause: 'toolchain-too-old',
    pattern: /Cannot find module 'node:|SyntaxError: Unexpected token '?[?.=]|bad option: --/,
  },
  {
    cause: 'toolchain-too-old',
    pattern: /(globalThis|structuredClone|AbortController|TextEncoder|fetch) is not defined/,
  },
];

const TEST_PATTERNS: LogPattern[] = [
  ...CODE_PATTERNS,
  { cause: 'needs-build', pattern: /Cannot find (module|package)|ERR_MODULE_NOT_FOUND|Failed to (resolve|load url)/ },
];

export function diagnose({ at, log }: Failure): Cause | 'registry-error' {
  const match = (patterns: LogPattern[]) => matchCause(patterns, log);
  if (at === 'tests') return match(TEST_PATTERNS) ?? 'no-passing-tests';
  if (at === 'task') return match(CODE_PATTERNS) ?? 'compile-error';
  const cause = match(INSTALL_PATTERNS) ?? match(CODE_PATTERNS) ?? 'unknown';
  return at === 'toolchain' && cause === 'package-not-found' ? 'toolchain-unavailable' : cause;
}
