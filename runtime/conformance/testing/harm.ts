/** Every member and item of some data, as its holder and its name there. */
function spotsIn(data, found = []) {
  if (typeof data !== 'object' || data === null || data instanceof Uint8Array) return found;
  for (const name of Object.keys(data)) {
    found.push([data, name]);
    spotsIn(data[name], found);
  }
  return found;
}

const ODD_VALUES = [null, true, -1, 0.5, 1e9, NaN, Infinity, '', 'Wait', [], {}, { key: 0 }, [[]]];

/** Mostly changes that keep the data plausible, since those get past the first checks. */
export function harm(dice, ...parts) {
  const spots = parts.flatMap((part) => spotsIn(part));
  if (spots.length === 0) return;
  const [holder, name] = spots[dice.between(0, spots.length - 1)];
  const alike = spots.filter(
    ([other, its]) => its === name && typeof other[its] === typeof holder[name],
  );
  const [donor, given] = alike[dice.between(0, alike.length - 1)];
  dice.pick(
    () => (holder[name] = structuredClone(donor[given])),
    () => (holder[name] = structuredClone(donor[given])),
    () => (holder[name] = structuredClone(dice.pick(...ODD_VALUES))),
    () => (holder[name] = dice.between(0, 20)),
    () => (Array.isArray(holder) ? holder.splice(Number(name), 1) : delete holder[name]),
  )();
}
