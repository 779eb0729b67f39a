import type { Slot } from './key-table';
import type { Run } from './run';

// A tag is a slot with the role `token`. It counts the agent's running Tokens of that tag, and is unset
// with none. The squad counts the members for which it is set.

export function otherHolders(run: Run, tag: Slot): number {
  const all = run.world.squads.of(run.id)?.holders.get(tag.name) ?? 0;
  return all > 0 && run.isSet(tag) ? all - 1 : all;
}

/** The other members that hold the tag. It allocates, so only a trace may call it. */
export function holdersOf(run: Run, { name }: Slot): number[] {
  const { world, id } = run;
  const holds = (member: Run) => {
    const tag = tagNamed(member, name);
    return tag !== undefined && member.isSet(tag);
  };
  return world.squads.of(id)?.members.filter((it) => it !== id && world.visit(it, holds)) ?? [];
}

export function takeToken(run: Run, tag: Slot): void {
  const held = run.number(tag) | 0;
  run.reset(tag, held + 1);
  announce(run, tag, held === 0 ? 1 : 0);
}

export function releaseToken(run: Run, tag: Slot): void {
  const left = (run.number(tag) | 0) - 1;
  run.reset(tag, left === 0 ? undefined : left);
  announce(run, tag, left === 0 ? -1 : 0);
}

/**
 * Adds the agent's tokens to the counts of the squad that it has just joined, or takes them from
 * the one that it is about to leave. All its own tags are marked as changed, since they now count
 * other holders.
 */
export function moveHolds(run: Run, change: 1 | -1): void {
  for (const slot of run.template.table.slots) {
    const tag = slot.role === 'token' ? run.typed(slot) : undefined;
    if (tag && run.isSet(tag)) announce(run, tag, change);
    else if (tag) run.touch(tag);
  }
}

/**
 * Adds a loaded agent's tokens to its squad's counts. No tag is marked as changed, since the save
 * has those marks.
 */
export function countHolds(run: Run): void {
  const { holders } = run.world.squads.of(run.id)!;
  for (const { role, name } of run.template.table.slots) {
    const tag = role === 'token' && tagNamed(run, name);
    if (tag && run.isSet(tag)) holders.set(name, (holders.get(name) ?? 0) + 1);
  }
}

/** Counts the tag as changed for every member of the agent's squad, if it has one. */
export function touchTags({ world, id }: Run, name: string): void {
  const members = world.squads.of(id)?.members;
  for (let i = 0; members && i < members.length; i++) world.visit(members[i]!, touchTag, name);
}

/** Changes the squad's number of holders, and counts the tag as changed for every member. */
function announce(run: Run, tag: Slot, change: number): void {
  const { world } = run;
  const squad = world.squads.of(run.id);
  if (!squad) return run.touch(tag);
  const { holders } = squad;
  holders.set(tag.name, (holders.get(tag.name) ?? 0) + change);
  touchTags(run, tag.name);
}

function touchTag(run: Run, name: string): void {
  const tag = tagNamed(run, name);
  if (tag) run.touch(tag);
}

/**
 * A member's slot for this tag. Members may run different trees, which lay their tags out
 * differently.
 */
function tagNamed(run: Run, name: string): Slot | undefined {
  const slot = run.template.table.find(name, 'token');
  return slot && run.typed(slot);
}
