import type { Watcher } from '../../engine/watcher';
import type { Engine } from '../../engine/world';

/**
 * One of the listeners that share a world's watcher. It may hear of agents that only another member
 * asked for.
 */
export interface Member extends Watcher {
  /** Calls `world.watch` for each agent whose events it wants. */
  enlist(): void;
}

// A world has one watcher, and a game may have a link, its agents' pasts and a recorder at once.
const audiences = new WeakMap<Engine, readonly Member[]>();

export function join(world: Engine, member: Member): void {
  seat(world, [...(audiences.get(world) ?? []), member]);
}

export function leave(world: Engine, member: Member): void {
  const others = (audiences.get(world) ?? []).filter((it) => it !== member);
  seat(world, others);
  chooseAgents(world);
}

/** Makes the engine build events only for the agents that some member wants to hear of. */
export function chooseAgents(world: Engine): void {
  world.watch('all', false);
  for (const member of audiences.get(world) ?? []) member.enlist();
}

function seat(world: Engine, members: readonly Member[]): void {
  audiences.set(world, members);
  world.watcher = members.length > 1 ? watcherFor(members) : members[0];
}

function watcherFor(members: readonly Member[]): Watcher {
  return {
    happened: (run, happening) => members.forEach((it) => it.happened(run, happening)),
    keyAltered: (run, key) => members.forEach((it) => it.keyAltered(run, key)),
    spawned: (run) => members.forEach((it) => it.spawned(run)),
    swapped: (run) => members.forEach((it) => it.swapped(run)),
    changedSquad: (run) => members.forEach((it) => it.changedSquad(run)),
    changedPace: (run) => members.forEach((it) => it.changedPace(run)),
    despawned: (run) => members.forEach((it) => it.despawned(run)),
    restored: () => members.forEach((it) => it.restored?.()),
  };
}
