// These names are stored and printed, so they are only ever added to. Workflows load this file, so it imports only the stages.
import { HOLDS_ANSWER, RECHECK_FAILED, STAGE_TABLE } from './stages.ts';

const SPENT = 'the models have cost agents.maxSpend';

export const OUTCOMES = ['accepted', 'rejected', 'errored', 'pending'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const STATES = ['base', 'test', 'fix'] as const;
export type State = (typeof STATES)[number];

export const REVIEW_REJECTIONS = {
  'serious-defect': 'reviewers found a defect that makes it unfit',
  'unclear-statement': 'reviewers found the issue too vague to attempt a fix',
  'unfair-tests': 'reviewers found that its tests reject sound fixes',
} as const;
export type ReviewRejection = keyof typeof REVIEW_REJECTIONS;

/** The judges found a defect in a task, and it was not repaired. */
export const AUDIT_REJECTIONS = {
  'max-repair-cycles': 'the judges still asked for a repair after the last that is allowed',
  'repair-agent-failed': 'the repairer gave up, or ran out of steps or tokens',
  'repair-extraction-failed': "the repairer's answer could not be read",
  'invalid-repair': 'the repair changed the fix, or tests that no judge asked to change',
  'contract-change-out-of-scope': "the repair's addendum was not asked for, or gave the fix away",
  'hash-identical-repair': 'the repair was the same as a revision that had been judged',
  'invalid-validity-evidence': 'the repaired task did not pass the three-state run',
} as const;
export type AuditRejection = keyof typeof AUDIT_REJECTIONS;

/** Why the judges left a task to people. It is pending in their queue. */
export const UNSETTLED = {
  'manual-review': 'a judge asked for people, or for a repair with no repairer at hand',
  'judge-extraction-failed': 'a judge gave no verdict that stood',
} as const;
export type Unsettled = keyof typeof UNSETTLED;

/** A fault says nothing about the candidate: it is retried with bounds, and then stored as `errored`. */
export const FAULTS = {
  'github-error': 'GitHub kept failing',
  'git-error': 'git kept failing',
  'docker-error': 'Docker kept failing',
  'registry-error': 'a package registry kept failing',
  'database-error': 'PostgreSQL kept failing',
  'model-error': "a model's endpoint kept failing, or refused the call",
  'budget-spent': SPENT,
  'service-error': "a service beside a task's tests kept failing to start",
  'recheck-failed': RECHECK_FAILED,
  'disk-full': 'the disk is full',
  'worker-lost': 'its worker stopped answering',
  'internal-error': 'Taskmill itself failed',
} as const;
export type FaultReason = keyof typeof FAULTS;

/** Why pending work is not being done. */
export const HOLDS = {
  'held-by-through': '--through stops before this stage',
  'target-reached': 'the collection has its --target-tasks',
  'repo-limit-reached': 'the repository has its --max-tasks-per-repo',
  'budget-spent': SPENT,
} as const;
export type Hold = keyof typeof HOLDS;

/** Every value that a `reason` can have, with what it means. */
export const MEANINGS: Record<string, string | undefined> = Object.fromEntries(
  [
    ...Object.values(STAGE_TABLE).map(({ rejections }) => rejections),
    REVIEW_REJECTIONS,
    AUDIT_REJECTIONS,
    UNSETTLED,
    FAULTS,
    HOLDS,
  ].flatMap((names) => Object.entries(names)),
);
export const REASONS = Object.keys(MEANINGS);

/** The diagnosis of a recipe that did not work. */
export const CAUSES = {
  'toolchain-unavailable': 'the toolchain version cannot be installed',
  'toolchain-too-old': 'the code or a dependency needs a newer toolchain',
  'toolchain-too-new': 'the code or a dependency needs an older toolchain',
  'system-package-unavailable': 'Debian has no such package, or two packages conflict',
  'missing-system-package': 'a header, library or program is not installed',
  'missing-dependency': 'the tests import a package that is not installed',
  'warnings-as-errors': 'the compiler treats a new warning as an error',
  'invalid-override': "the config file's override does not fit the repository",
  'lockfile-out-of-sync': 'the lockfile does not match the manifest',
  'peer-conflict': 'dependencies ask for conflicting versions',
  'package-not-found': 'a dependency, or its version, is not in the registry',
  'package-left-out': 'the touched tests import a package of which no version can be had',
  'unreachable-download': 'a dependency comes from a host that does not answer',
  'missing-submodule': 'the build or the tests need a submodule that could not be had',
  'missing-file': 'the build or the tests need a file that the git copy lacks',
  'integrity-mismatch': 'a download does not match its recorded checksum',
  'install-script': "a dependency's install script failed",
  'invalid-manifest': 'a manifest cannot be read',
  'configure-error': "the project's configure step failed",
  'compile-error': "the project's build step failed",
  'build-timeout': 'the build passed its time limit',
  'build-too-large': 'the build passed its limit on memory, disk or output',
  'needs-build': 'the tests import something that has not been built',
  'no-test-runner': 'no test command was found',
  'tests-not-run': 'the touched tests do not load or are all skipped, even with the fix',
  'new-tests-skipped': "the pull request's own tests are skipped with its fix, as the image lacks something",
  'no-passing-tests': 'the runner started, but no test passed',
  'own-tests-fail': "the pull request's new tests fail even with its fix",
  'most-tests-fail': 'most of the tests fail, with the fix and without it',
  'tests-cut-short': 'the touched tests passed a limit once they had their services',
  'needs-service': 'the tests cannot reach or use a database, a cache or a display',
  'service-failed': 'a service could not be installed or set up',
  'unsupported-service': 'the tests need a server that Taskmill does not run, such as Docker or Elasticsearch',
  'needs-network': 'the tests call a remote host, and they run with no network',
  'image-holds-answer': HOLDS_ANSWER,
  unknown: 'the log matches no known failure',
} as const;
export type Cause = keyof typeof CAUSES;

/** What a user of a task should know about it. */
export const FLAGS = {
  'waived-merged': 'it was named with --pr, and no merge of it was found',
  'waived-default-branch': 'it was named with --pr, and was merged into another branch',
  'waived-linked-issue': 'it was named with --pr, and closes no issue',
  'statement-revision-erased': "the issue's text at the pull request's opening was erased, so another revision is used",
  'fix-removed-from-statement': 'the statement held lines of the fix, which were taken out',
  'statement-edited': 'its statement was edited with "taskmill edit"',
  'submodule-missing': 'a submodule could not be had, and its folder is empty',
  'files-missing': 'its git copy lacks files of the base commit, and so does its image',
  'binary-files-missing': 'it was imported, and its patches name binary files that they do not hold',
  'fix-adds-dependencies': 'the image has packages that only the fix declares',
  'stand-in-dependencies': 'a dependency could not be had, so the image has another version of it, or none',
  'model-written-recipe': 'a model wrote part of its recipe',
  'tests-need-root': 'its tests do not pass for an unprivileged user, so predictions run as root',
  'no-canaries': 'no canary works in its tests, so tampering can be seen only in the text of a patch',
} as const;
export type Flag = keyof typeof FLAGS;
