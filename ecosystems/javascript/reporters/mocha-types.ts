// The parts of Mocha that have kept their shape since version 2.

export interface Runnable {
  type: 'test' | 'hook';
  title: unknown;
  parent?: Suite;
  /** The test that this one retries. */
  _retriedTest?: Runnable;
}

export interface Suite {
  title: unknown;
  root: boolean;
  parent?: Suite;
  suites: Suite[];
  tests: Runnable[];
  _bail: boolean;
  _beforeAll: Runnable[];
  _afterAll: Runnable[];
  total(): number;
  on(event: 'pre-require', listener: (context: Record<string, unknown>) => void): void;
}

export interface Mocha {
  files: string[];
  suite: Suite;
}

export interface MochaRunner {
  suite: Suite;
  _abort?: boolean;
  on(event: 'suite' | 'suite end', listener: (suite: Suite) => void): void;
  on(event: string, listener: (runnable: Runnable) => void): void;
}
