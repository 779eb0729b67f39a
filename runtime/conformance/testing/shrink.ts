import type { Run } from './case';

/** The oracle knows only the defaults that the cases use. */
// prettier-ignore
const NEEDED = [
  'id', 'dt', 'step', 'steps', 'seed', 'keys', 'test', 'seconds', 'probability', 'min', 'max', 'here',
  'radius', 'origin', 'halfAngle', 'agents', 'tag',
];

/** The value with one thing taken out: an item, a member, or a node in favour of a child. */
function* smaller(value) {
  if (typeof value !== 'object' || value === null) return;
  if (Array.isArray(value)) {
    if (typeof value[0] === 'number') return;
    // Keys stay declared, since the oracle infers no types.
    if (!value[0]?.name || !value[0].type) {
      for (const index of value.keys()) yield value.toSpliced(index, 1);
    }
    for (const [index, item] of value.entries()) {
      for (const less of smaller(item)) yield value.with(index, less);
    }
    return;
  }
  yield* value.children ?? [];
  if (value.steps > 1) yield { ...value, steps: value.steps - 1 };
  for (const name of Object.keys(value)) {
    const { [name]: member, ...rest } = value;
    if (!NEEDED.includes(name) && member !== value.params) yield rest;
    for (const less of smaller(member)) yield { ...value, [name]: less };
  }
}

/** A run that still `fails`, from which nothing more can be taken. One that throws is passed over. */
export function shrink(run: Run, fails: (run: Run) => boolean): Run {
  const stillFails = (candidate: Run) => {
    try {
      return fails(candidate);
    } catch {
      return false;
    }
  };
  let smallest: Run = JSON.parse(JSON.stringify(run));
  // After a success, go on from the same place: what came before has just been tried.
  for (let skip = 0, hasShrunk = false; ;) {
    let index = 0;
    let found: Run | undefined;
    for (const candidate of smaller(smallest)) {
      if (index >= skip && stillFails(candidate)) found = candidate;
      if (found) break;
      index++;
    }
    if (!found && !hasShrunk) return smallest;
    [smallest, skip, hasShrunk] = found ? [found, index, true] : [smallest, 0, false];
  }
}
