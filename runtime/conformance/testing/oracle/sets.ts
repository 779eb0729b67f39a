/** All that a tree declares, after all that its key sets do. A set's event is marked `isOfSet`. */
export function declaredBy(files, tree) {
  const order = [];
  function visit(file): void {
    for (const path of file.uses ?? []) if (!order.includes(files[path])) visit(files[path]);
    order.push(file);
  }
  visit(tree);
  const all = (member: string) => order.flatMap((file) => file[member] ?? []);
  const values = Object.assign({}, ...all('values'));
  const enums = new Map(all('enums').map(({ name, options }) => [name, options]));
  return {
    enums,
    keys: all('keys').map((key) => ({
      ...key,
      options: enums.get(key.of),
      value: key.name in values ? values[key.name] : key.value,
      isOfSet: !tree.keys?.includes(key),
    })),
    events: all('events').map((event) => ({ event, isOfSet: !tree.events?.includes(event) })),
    timestamps: all('timestamps'),
    presets: all('presets'),
  };
}
