// JavaScript lists the members whose names are whole numbers first, whatever order they were given
// in. Where the order has a meaning and the object cannot hold it, a list of names stands beside it.

/** The members that `order` names, in that order, and then the others. */
export function entriesInOrder<T>(
  record: Readonly<Record<string, T>>,
  order: readonly string[] = [],
): [string, T][] {
  const names = new Set([...order, ...Object.keys(record)]);
  return [...names].flatMap((name) => (Object.hasOwn(record, name) ? [[name, record[name]!]] : []));
}

/** `order`, unless the record already lists its members that way. */
export function orderToKeep(record: object, order: readonly string[]) {
  return Object.keys(record).every((name, at) => name === order[at]) ? undefined : order;
}
