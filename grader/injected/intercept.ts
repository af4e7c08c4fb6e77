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

/** Calls `listener` for errors that nothing in the process handles, without becoming their handler. */
export function onUnhandledError(listener: (error: unknown) => void): void {
  intercept(process, 'emit', (_, args, proceed) => {
    if (args[0] === 'uncaughtException' && process.listeners('uncaughtException').length === 0) listener(args[1]);
    return proceed();
  });
}
