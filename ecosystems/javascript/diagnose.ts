import type { Cause } from '../../core/domain/vocabulary.ts';
import { matchCause, type Failure, type LogPattern } from '../ecosystem.ts';
import { lastAttemptIn, NOT_BUILT, REGISTRY_FAILED, SCRIPT_FAILED } from './install/log.ts';
import { unbuiltIn } from './suggest.ts';

export type Repair =
  | 'loose-lockfile'
  | 'no-lockfile'
  | 'merge-date'
  | 'legacy-peers'
  | 'any-platform'
  | 'nearest-manager'
  | 'no-install-scripts'
  | 'registry-packages-only'
  | 'build-first'
  | 'build-as-ci'
  | 'touched-packages'
  | 'whole-workspace'
  | 'newer-node'
  | 'much-newer-node'
  | 'older-node'
  | `add ${string}`
  | `compile ${string}`;

export const REPAIRS: Partial<Record<Cause, Repair[]>> = {
  'toolchain-unavailable': ['nearest-manager', 'newer-node', 'older-node'],
  'toolchain-too-old': ['newer-node', 'much-newer-node', 'build-first'],
  'toolchain-too-new': ['older-node'],
  'lockfile-out-of-sync': ['loose-lockfile', 'no-lockfile'],
  'peer-conflict': ['legacy-peers'],
  'package-not-found': ['no-lockfile', 'merge-date'],
  'unreachable-download': ['registry-packages-only', 'no-lockfile'],
  'integrity-mismatch': ['no-lockfile'],
  'install-script': ['no-install-scripts', 'older-node'],
  'missing-dependency': ['build-first', 'whole-workspace', 'build-as-ci', 'merge-date', 'no-lockfile'],
  'needs-build': ['build-first', 'build-as-ci', 'whole-workspace', 'touched-packages', 'merge-date', 'no-lockfile'],
  'build-timeout': ['touched-packages'],
  'build-too-large': ['touched-packages'],
  'compile-error': ['touched-packages', 'build-as-ci', 'whole-workspace', 'newer-node', 'older-node'],
  'no-passing-tests': ['build-first', 'newer-node', 'touched-packages', 'no-lockfile', 'older-node'],
  'tests-not-run': ['build-first', 'newer-node', 'merge-date', 'build-as-ci'],
  'own-tests-fail': ['build-first', 'newer-node', 'merge-date', 'build-as-ci', 'older-node'],
  unknown: ['loose-lockfile', 'no-lockfile', 'newer-node', 'no-install-scripts'],
};

/** The first match wins. An install script's own network error says nothing about the registry, so it comes early. */
const INSTALL_PATTERNS: LogPattern[] = [
  { cause: 'install-script', pattern: new RegExp(NOT_BUILT) },
  {
    cause: 'unreachable-download',
    pattern:
      /(git|ssh)\b.* ls-remote|Command: git|ERR_PNPM_GIT|Could not resolve host|git dep preparation failed|YN0058|_PREPARE_PACKAGE/,
  },
  { cause: 'install-script', pattern: SCRIPT_FAILED },
  {
    cause: 'lockfile-out-of-sync',
    pattern:
      /can only install (packages when|with an existing)|lockfile needs to be updated|YN0028|ERR_PNPM_\w*LOCKFILE|code ELOCKVERIFY/,
  },
  { cause: 'toolchain-too-new', pattern: /ERR_INVALID_THIS|cb\.apply is not a function/ },
  { cause: 'peer-conflict', pattern: /code (ERESOLVE|EPEERINVALID)|ERR_PNPM_PEER_DEP_ISSUES/ },
  {
    cause: 'toolchain-too-old',
    pattern:
      /(ERR!|error) code (EBADENGINE|ENOTSUP)|Unsupported URL Type "npm:"|_UNSUPPORTED_ENGINE|requires (at least Node|a Node version)/,
  },
  {
    cause: 'integrity-mismatch',
    pattern: /code EINTEGRITY|Integrity check failed|Hashes don't match|YN0018|_TARBALL_INTEGRITY/,
  },
  {
    cause: 'invalid-manifest',
    pattern:
      /code (EJSONPARSE|EINVALIDPACKAGENAME|EINVALIDTAGNAME|EUNSUPPORTEDPROTOCOL|EOVERRIDE|EDUPLICATEWORKSPACE|ENOLOCAL)|more than one workspace with name|ERR_PNPM_(CATALOG|PATCH|UNUSED_PATCH|INVALID)/,
  },
  {
    cause: 'package-not-found',
    pattern:
      /code (ETARGET|ENOVERSIONS|E40[134]|EBADPLATFORM)|No matching version|Couldn't find (any v|pack)|Found incompatible module/,
  },
  {
    cause: 'package-not-found',
    pattern:
      /Request failed \\?"40[134]|_FETCH_40[134]|YN0035.*40[134]|YN0082|WORKSPACE_PKG_NOT_FOUND|Workspace not found|refers to a non-existing file/,
  },
  { cause: 'registry-error', pattern: new RegExp(REGISTRY_FAILED) },
  { cause: 'unreachable-download', pattern: /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|CERT_|_CERT\b/ },
  {
    cause: 'registry-error',
    pattern: /ECONNRESET|E(SOCKET)?TIMEDOUT|ERR_SOCKET_TIMEOUT|(code E|_FETCH_|failed \\?")(429|5\d\d)/,
  },
  { cause: 'build-too-large', pattern: /JavaScript heap out of memory/ },
  // These are all that is said of a lockfile that makes no sense.
  {
    cause: 'lockfile-out-of-sync',
    pattern:
      /npm (ERR!|error) (Cannot read propert|Maximum call stack|Invalid Version)|Unknown token|YAMLException|should have a resolved reference/,
  },
];

const CODE_PATTERNS: LogPattern[] = [
  {
    cause: 'toolchain-too-new',
    pattern:
      /ERR_OSSL_EVP_UNSUPPORTED|primordials is not defined|No such module: http_parser|ERR_IMPORT_ASSERTION_TYPE_UNSUPPORTED|Unexpected identifier 'assert'|util\.is\w+ is not a function|Cannot set property (navigator|crypto) of|read only property '\w+' of object '\[object global\]'/,
  },
  {
    cause: 'toolchain-too-old',
    pattern: /Cannot find module 'node:|SyntaxError: Unexpected token '?[?.=]|bad option: --/,
  },
  {
    cause: 'toolchain-too-old',
    pattern: /(globalThis|structuredClone|AbortController|TextEncoder|fetch|BigInt|URL|Proxy|Reflect) is not defined/,
  },
  {
    cause: 'toolchain-too-old',
    pattern:
      /Block-scoped declarations|SyntaxError: Unexpected token ({|function)$|(\.(flat|flatMap|replaceAll|matchAll|at|findLast|toSorted|availableParallelism)|Object\.(values|entries|fromEntries|hasOwn)) is not a function/m,
  },
];

const TEST_PATTERNS: LogPattern[] = [
  ...CODE_PATTERNS,
  {
    cause: 'needs-build',
    pattern: /Cannot find (module|package) '[./]|Failed to (resolve entry|resolve import "\.|load url)/,
  },
  // A sibling in a workspace is not found by its name either, until it has been built.
  {
    cause: 'missing-dependency',
    pattern:
      /Cannot find (module|package)|ERR_MODULE_NOT_FOUND|Failed to resolve|Module \S+ in the \S+ option was not found/,
  },
];

export function diagnose({ at, log }: Failure): Cause | 'registry-error' {
  const match = (patterns: LogPattern[]) => matchCause(patterns, lastAttemptIn(log));
  if (at === 'tests')
    return unbuiltIn(log).length > 0 ? 'install-script' : (match(TEST_PATTERNS) ?? 'no-passing-tests');
  if (at === 'task') return match(CODE_PATTERNS) ?? 'compile-error';
  const cause = match(INSTALL_PATTERNS) ?? match(CODE_PATTERNS) ?? 'unknown';
  return at === 'toolchain' && cause === 'package-not-found' ? 'toolchain-unavailable' : cause;
}
