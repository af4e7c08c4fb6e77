// jasmine-node carries Jasmine 1.3, whose reporters have another shape.
import { claimReport, emit } from './events.ts';
import { intercept } from './intercept.ts';
import { guardDeclarations } from './jasmine-declarations.ts';
import { loadFile, loading, progress } from './loading.ts';
import { onModuleLoad, onRequireFrom } from './modules.ts';

interface Suite {
  description: unknown;
  parentSuite: Suite | null;
}

interface Spec {
  description: unknown;
  suite: Suite;
  results(): { skipped: boolean; passed(): boolean };
}

interface JasmineNode {
  getEnv(): { addReporter(reporter: object): void };
}

const INDEX = /\/lib\/jasmine-node\/index\.js$/;

const owners = new Map<Suite, string | undefined>();

function titlesOf(suite: Suite | null): string[] {
  return suite ? titlesOf(suite.parentSuite).concat(String(suite.description)) : [];
}

const reporter = {
  reportSpecStarting(spec: Spec) {
    progress.enter(owners.get(spec.suite));
  },
  reportSpecResults(spec: Spec) {
    const file = owners.get(spec.suite);
    const results = spec.results();
    const status = results.skipped ? 'skip' : results.passed() ? 'pass' : 'fail';
    if (file) emit({ type: 'test', file, titles: titlesOf(spec.suite).concat(String(spec.description)), status });
  },
  reportRunnerResults() {
    progress.end();
  },
};

export function reportJasmineNode(): void {
  onModuleLoad(INDEX, (jasmine) =>
    // The helpers have been loaded by now, so what it requires from here on are specs.
    intercept(jasmine, 'executeSpecsInFolder', (_, _args, execute) => {
      const env = (jasmine as JasmineNode).getEnv();
      claimReport();
      env.addReporter(reporter);
      intercept(env, 'describe', (_env, _none, describe) => {
        const suite = describe() as Suite;
        owners.set(suite, loading);
        return suite;
      });
      guardDeclarations(env);
      onRequireFrom(INDEX, loadFile);
      return execute();
    }),
  );
}
