/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** The first of each list, then the second of each, and so on. */
export function inTurns<T>(lists: readonly T[][]): T[] {
  const placed = lists.flatMap((list) => list.map((item, turn) => ({ item, turn })));
  return placed.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}
