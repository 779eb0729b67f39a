import type { Data } from '../pack/verify-data';
import type { Checkpoint, TreeChange, World } from './api';
import { drop, eachUnsaved, enterAgain } from './unsaved';
import type { Engine } from './world';

/** State that lives beside the agents, such as Lua's, and goes into the world's checkpoints. */
export interface Extension<Saved extends Checkpoint = Checkpoint> {
  readonly name: string;
  attach?(world: World): void;
  save(): Saved;
  /** Throws if it could not restore this. Nothing has changed by then. */
  check?(saved: Saved): void;
  restore(saved: Saved): void;
  /** Its part of a saved game, if it has any. */
  write?(): unknown;
  /**
   * Checks its part of a saved game, and changes nothing yet. The function that it returns is
   * called once the agents are loaded, with the changes to their trees, and answers whether the
   * extension's state was restored.
   */
  read?(part: Data | undefined): (changes: readonly TreeChange[]) => boolean;
  /** The world is about to be disposed of, and its agents are still there. */
  stop?(): void;
  dispose?(): void;
  /** The path of the script that is running at this instant, for a debugger. */
  script?(): string | undefined;
}

/** Roughly what a copy of one entry in a map takes. */
const ENTRY_BYTES = 64;

export function saveWorld(world: Engine) {
  const pools = world.pools.save();
  const roster = world.roster.save();
  const texts = world.texts.save();
  const extensions = new Map([...world.extensions].map(([name, each]) => [name, each.save()]));
  let bytes = pools.bytes.length + roster.bytes.length + texts.items.length * 8;
  for (const saved of extensions.values()) bytes += saved.bytes;
  const madeKeys = [...world.madeKeys].map(([agent, made]) => [agent, made.copy()] as const);
  for (const [, made] of madeKeys) bytes += made.size * ENTRY_BYTES;
  const squads = world.squads.save();
  for (const { members } of squads) bytes += ENTRY_BYTES + members.length * 8;
  const presets = new Map(world.presets);
  bytes += presets.size * ENTRY_BYTES;
  const [entered, retests] = [new Map(world.entered), new Map(world.retests)];
  bytes += (entered.size + retests.size) * ENTRY_BYTES;
  const { seed, steps, time, turn, lagging } = world;
  const counters = { seed, steps, time, turn, lagging };
  // Templates are immutable, so holding them is as good as copying them.
  const templates = world.templates.save();
  const users = [...world.users].map(([template, use]) => [template, { ...use }] as const);
  return {
    bytes,
    pools,
    roster,
    texts,
    madeKeys,
    presets,
    entered,
    retests,
    squads,
    templates,
    reloaded: world.reloaded,
    users,
    extensions,
    counters,
  };
}

export function restoreWorld(world: Engine, checkpoint: Checkpoint): void {
  const saved = checkpoint as ReturnType<typeof saveWorld>;
  if (!((saved as typeof saved | undefined)?.extensions instanceof Map)) {
    throw new TypeError(
      'That is not a checkpoint. Pass what world.checkpoint returns: it does not survive JSON.',
    );
  }
  const namesOf = (map: ReadonlyMap<string, unknown>) =>
    [...map.keys()].sort().join(', ') || 'none';
  const [had, has] = [namesOf(saved.extensions), namesOf(world.extensions)];
  if (had !== has) {
    throw new Error(`The checkpoint's extensions (${had}) are not this world's (${has}).`);
  }
  for (const [name, state] of saved.extensions) world.extensions.get(name)!.check?.(state);
  replaceWorld(world, saved);
  for (const [name, state] of saved.extensions) world.extensions.get(name)!.restore(state);
  eachUnsaved(world, enterAgain);
}

/** Puts back all of a checkpoint but the state of the extensions. */
export function replaceWorld(world: Engine, saved: ReturnType<typeof saveWorld>): void {
  eachUnsaved(world, drop);
  world.pools.restore(saved.pools);
  world.roster.restore(saved.roster);
  world.texts.restore(saved.texts);
  world.madeKeys.clear();
  for (const [agent, made] of saved.madeKeys) world.madeKeys.set(agent, made.copy());
  refill(world.presets, saved.presets);
  refill(world.entered, saved.entered);
  refill(world.retests, saved.retests);
  world.controllers.forget();
  world.squads.restore(saved.squads);
  world.templates.restore(saved.templates);
  world.reloaded = saved.reloaded;
  world.users.clear();
  for (const [template, use] of saved.users) world.users.set(template, { ...use });
  Object.assign(world, saved.counters);
}

function refill<Item>(map: Map<number, Item>, saved: ReadonlyMap<number, Item>): void {
  map.clear();
  for (const [agent, item] of saved) map.set(agent, item);
}
