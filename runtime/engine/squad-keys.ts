import { sameType } from '../expression/values';
import type { Slot } from './key-table';
import type { Run } from './run';

// Each member keeps its own copy of a squad key, so reading one costs what any key does. A change is
// copied to the others at once, and so all copies of one name and type are always equal.

const numbers = new Float64Array(3);
const texts = [''];

// The key that is being copied. These are variables of the module, because passing them to `visit`
// would allocate.
let source: Run;
let sourceKey: Slot;

/** Makes a change to one of the agent's squad keys for the other members too. */
export function shareKey(run: Run, key: Slot): void {
  const { world, id } = run;
  const members = world.squads.of(id)?.members;
  for (let i = 0; members !== undefined && i < members.length; i++) {
    if (members[i] === id) continue;
    source = run;
    sourceKey = key;
    world.visit(members[i]!, receive);
  }
}

/** Gives one of the agent's squad keys the squad's value, if another member has that key. */
export function adoptKey(run: Run, key: Slot): void {
  const { world, id } = run;
  const give = (member: Run) => {
    const theirs = counterpart(member, key);
    if (theirs) copy(member, theirs, run, key);
    return theirs !== undefined;
  };
  world.squads.of(id)?.members.some((member) => member !== id && world.visit(member, give));
}

/** `adoptKey` for all that the agent has. */
export function adoptKeys(run: Run): void {
  if (!run.world.squads.of(run.id)) return;
  for (const slot of run.template.table.slots) {
    const key = run.typed(slot);
    if (key?.squad) adoptKey(run, key);
  }
}

function receive(member: Run): void {
  const theirs = counterpart(member, sourceKey);
  if (theirs) copy(source, sourceKey, member, theirs);
}

/**
 * Another member's slot for the same squad key. Members may run different trees, which lay their
 * keys out differently.
 */
function counterpart(member: Run, key: Slot): Slot | undefined {
  const slot = member.template.table.find(key.name);
  const theirs = slot && member.typed(slot);
  return theirs?.squad && sameType(theirs, key) ? theirs : undefined;
}

function copy(from: Run, key: Slot, to: Run, theirs: Slot): void {
  to.sharing = false;
  if (from.isSet(key)) {
    from.fetch(key, numbers, texts, 0);
    to.put(theirs, numbers, texts, 0);
  } else to.unset(theirs);
  to.sharing = true;
}
