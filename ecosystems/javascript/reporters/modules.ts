// Hooks into Node's CommonJS loader, which reach a runner wherever it is installed and whoever starts it.
import Module from 'node:module';
import { intercept } from './intercept.ts';

/** Calls `listener` with the exports of each module whose path matches, once it has loaded. */
export function onModuleLoad(path: RegExp, listener: (exports: object) => void): void {
  intercept<Module>(Module.prototype, 'load', (module, args, load) => {
    const result = load();
    if (path.test(String(args[0]))) listener(module.exports as object);
    return result;
  });
}

/** Routes through `around` what the modules whose path matches require by an absolute path, as they do test files. */
export function onRequireFrom(path: RegExp, around: (file: string, load: () => unknown) => unknown): void {
  intercept<Module>(Module.prototype, 'require', (module, args, load) => {
    const request = String(args[0]);
    const isOfProject = request.startsWith('/') && request.indexOf('/node_modules/') === -1;
    return isOfProject && path.test(module.filename) ? around(require.resolve(request), load) : load();
  });
}
