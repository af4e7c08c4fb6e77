type Call<Self> = (self: Self, args: unknown[], proceed: () => unknown) => unknown;

/** Routes calls of a method, if the object has it, through `around`. `proceed` calls the original with `args`. */
export function intercept<Self>(owner: object, name: string, around: Call<Self>): void {
  const methods = owner as Record<string, ((this: Self, ...args: unknown[]) => unknown) | undefined>;
  const original = methods[name];
  if (typeof original !== 'function') return;
  function replacement(this: Self): unknown {
    /* eslint-disable prefer-rest-params -- Node 4 has no rest parameters. */
    const args = Array.prototype.slice.call(arguments) as unknown[];
    return around(this, args, () => original?.apply(this, args));
  }
  methods[name] = Object.assign(replacement, original);
}

/**
 * Calls `listener` for each uncaught error, without becoming its handler. Old Nodes have no monitor event, and
 * source-map-support hides the ordinary one.
 */
export function onUncaughtError(listener: (error: unknown, isHandled: boolean) => void): void {
  intercept(process, '_fatalException', (_, args, proceed) => {
    listener(args[0], process.listeners('uncaughtException').length > 0);
    return proceed();
  });
}
