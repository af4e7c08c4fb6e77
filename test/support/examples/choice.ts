const wanted = process.env.TASKMILL_EXAMPLES?.split(',');

/** Each toolchain takes a minute or more to install, so `npm test` runs a few examples, and `test:examples` all. */
export function isChosen(name: string, usual: readonly string[], isInAll = true): boolean {
  return (isInAll && wanted?.includes('all') === true) || (wanted ?? usual).includes(name);
}
