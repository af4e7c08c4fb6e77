// The stages, which the workflows, the store, the funnel and the manual all follow. Their names and reasons are stored
// and printed, so they are only ever added to. This file has no imports, as workflows load it.

interface StageDefinition {
  /** The name under which Temporal knows the activity that decides it. */
  activity: string;
  /** What the funnel counts there. A source is whatever the collection's kind of task is made from. */
  counts: 'repository' | 'source' | 'candidate';
  needsContainer: boolean;
  /** Only some collections have it, and the stage before it says whether a candidate goes there. */
  isOptional: boolean;
  /** Each reason with its meaning. A rejection is a result: it is stored, and not tried again unasked. */
  rejections: Record<string, string>;
}

const EXCLUDED = 'it is in what --exclude names';

export const RECHECK_FAILED =
  'the task did not hold when it was checked again, with a newer grader or in a rebuilt image';
export const HOLDS_ANSWER = 'its image has the fix or a later release of the project, which could not be taken out';

/** How a conversation with a model can end with no answer that stands. */
export const NO_ANSWER_REASONS = {
  'unreadable-answer': 'the model gave no answer in the form that was asked for',
  'refused-answer': "the model's answers did not stand when they were checked",
  'model-limit': 'the model ran out of steps, tokens or context',
} as const;
export type NoAnswerReason = keyof typeof NO_ANSWER_REASONS;

const SCREENING_REASONS = {
  'unusable-statement': 'a model found that no small repair would make the task fair',
  ...NO_ANSWER_REASONS,
} as const;

/** In the order in which they run. */
export const STAGE_TABLE = {
  screen: {
    activity: 'screenRepository',
    counts: 'repository',
    needsContainer: false,
    isOptional: false,
    rejections: {
      'not-found': 'the repository does not exist, or the token cannot see it',
      blocked: 'GitHub has disabled the repository, or its owner shuts this token or address out',
      empty: 'the repository has no commits',
      'partial-clone': 'the git folder is a partial clone, and lacks files that its pairs or bugs need',
      'nothing-to-break': 'the repository has no tested function in a language that gets synthetic bugs',
      'duplicate-repo': 'the collection has this repository under another name',
      archived: 'the repository is archived',
      fork: 'the repository is a fork',
      'too-few-stars': 'the repository has too few stars',
      unmaintained: 'the repository is too young, or has been idle too long',
      'no-ci': 'the repository has no CI configuration',
      excluded: EXCLUDED,
    },
  },
  harvest: {
    activity: 'harvestPage',
    counts: 'source',
    needsContainer: false,
    isOptional: false,
    rejections: {
      'pr-not-found': 'the repository has no pull request with this number',
      'repo-gone': 'its repository was deleted or blocked after it was listed',
      'not-default-branch': 'it was merged into another branch',
      'no-linked-issue': 'it closes no issue',
      'source-not-chosen': '--sources leaves out its origin',
      'in-pull-request': 'the commit belongs to a pull request',
      'multiple-issues': 'it closes several issues, and exactly one was asked for',
      'no-base': 'the commit before the merge cannot be found',
      'shallow-clone': 'the git folder is a shallow clone, and lacks the commit before the merge',
      'partial-clone': 'the git folder is a partial clone, and lacks files that the task needs',
      'too-few-lines': 'the pair is too few changed source lines apart',
      'no-test-changes': 'it changes no test',
      'no-fix-changes': 'it changes nothing but tests, docs and CI files',
      'patch-too-large': 'its patch is over the size limit',
      'patch-mismatch': 'its two patches do not rebuild the merged tree',
      'statement-holds-fix': 'its statement holds the fix, and says too little without it',
      duplicate: 'another candidate has the same fix',
      excluded: EXCLUDED,
    },
  },
  statement: {
    activity: 'screenStatement',
    counts: 'candidate',
    needsContainer: false,
    isOptional: true,
    rejections: SCREENING_REASONS,
  },
  environment: {
    activity: 'prepareEnvironment',
    counts: 'candidate',
    needsContainer: true,
    isOptional: false,
    rejections: {
      'unsupported-ecosystem': 'no supported build system covers its tests',
      'build-failed': 'no recipe gave an image',
      'no-tests-found': 'no recipe gave an image in which a test passes',
      'image-holds-answer': HOLDS_ANSWER,
      'bug-not-caught': 'no test fails with the synthetic bug, or with one of its edits',
      'bug-does-not-build': 'with the synthetic bug, the code does not compile or load',
      'bug-hangs': 'with the synthetic bug, the tests pass a limit',
      'same-failures': 'an earlier bug in the same function fails the same tests',
      'repo-unbuildable': 'other environments of the repository failed, and none succeeded',
    },
  },
  'test-run': {
    activity: 'runThreeStates',
    counts: 'candidate',
    needsContainer: true,
    isOptional: false,
    rejections: {
      timeout: 'a run passed its time limit',
      'out-of-memory': 'a run passed its memory limit',
      'output-limit': 'a run passed its output limit',
      'report-limit': 'a run wrote a report that is too large to read',
      'process-limit': 'a run passed its limit on processes',
      'disk-limit': 'a run passed its limit on what it may write to disk',
      'no-report': 'a run ended without reporting any test',
      'patch-not-applied': 'a patch did not apply in the image',
    },
  },
  filter: {
    activity: 'filterCandidate',
    counts: 'candidate',
    needsContainer: true,
    isOptional: false,
    rejections: {
      'no-fail-to-pass': 'no test goes from failing to passing',
      regression: 'the fix breaks a test that passed without it',
      anomalous: 'a test passed at base, did not run without the fix, and fails with it',
      flaky: 'every test that flipped disagreed with itself when repeated',
      'recheck-failed': RECHECK_FAILED,
      'image-holds-answer': HOLDS_ANSWER,
      'statement-too-thin': 'it has no issue, and its description and failures say too little to act on',
      ...SCREENING_REASONS,
      'gap-too-small': "too few of the pair's tests pass only on its target",
    },
  },
} as const satisfies Record<string, StageDefinition>;

type StageTable = typeof STAGE_TABLE;
export type Stage = keyof StageTable;
export type CandidateStage = Exclude<Stage, 'screen'>;
export type ContainerStage = { [S in Stage]: StageTable[S]['needsContainer'] extends true ? S : never }[Stage];
export type ContainerActivityName = StageTable[ContainerStage]['activity'];
export type Rejection<S extends Stage = Stage> = S extends Stage ? keyof StageTable[S]['rejections'] : never;

export const STAGES = Object.keys(STAGE_TABLE) as [Stage, ...Stage[]];
export const CONTAINER_STAGES = STAGES.filter(needsContainer);

/** A candidate that passes this stage is accepted, and stays there. */
export const LAST_STAGE = STAGES.at(-1) as ContainerStage;

/** Review is optional. It comes after a candidate is accepted, and leaves it accepted. */
export const FUNNEL_STAGES = [...STAGES, 'review'] as const;
export type FunnelStageName = (typeof FUNNEL_STAGES)[number];

export function needsContainer(stage: Stage): stage is ContainerStage {
  return STAGE_TABLE[stage].needsContainer;
}

export function stagesAfter(stage: Stage): Stage[] {
  return STAGES.slice(STAGES.indexOf(stage) + 1);
}

export function isAfter(stage: Stage, other: Stage): boolean {
  return stagesAfter(other).includes(stage);
}

/** The next of the stages that every collection has. */
export function stageAfter(stage: CandidateStage): Stage | undefined {
  return stagesAfter(stage).find((later) => !STAGE_TABLE[later].isOptional);
}
