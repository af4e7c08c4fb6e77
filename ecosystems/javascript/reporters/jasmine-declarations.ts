import { isSelected } from './events.ts';
import { intercept } from './intercept.ts';
import { FILLER } from './load-errors.ts';
import { guardSuiteBody, loading } from './loading.ts';

type Declarations = Record<'xdescribe' | 'xit', (title: unknown, body: unknown) => unknown>;

/** Every file is loaded, as in a whole run, since any may set up globals. The others' specs are turned off. */
export function guardDeclarations(env: object): void {
  // Some versions make `xdescribe` call `describe`.
  let isTurningOff = false;
  function guard(name: string, off: keyof Declarations): void {
    intercept(env, name, (_, args, declare) => {
      if (!loading) return declare();
      if (off === 'xdescribe') guardSuiteBody(args, 1, () => (env as Declarations).xit(FILLER, () => undefined));
      if (isTurningOff || isSelected(loading)) return declare();
      isTurningOff = true;
      try {
        return (env as Declarations)[off](args[0], args[1]);
      } finally {
        isTurningOff = false;
      }
    });
  }
  for (const name of ['describe', 'fdescribe']) guard(name, 'xdescribe');
  for (const name of ['it', 'fit']) guard(name, 'xit');
}
