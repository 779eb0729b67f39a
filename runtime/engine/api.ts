import type { KeyType, Value } from '../expression/values';
import type { Edition } from './edition';
import type { WorldEvents } from './listeners';
import type { EventName, IsTyped, KeyInput, KeyName, KeyValue } from './names';
import type { PresetName, SignalName, TreePath } from './names';
import type { NodeInfo } from './template';
import type { LogLevel, Signal } from './trace';

// What games see of the engine. Everything here is a promise to later releases.

/** A compiled tree. One serves any number of agents and worlds. */
export interface CompiledTree {
  readonly path: string;
  /** The names of the presets that an agent can be spawned with. */
  readonly presets: readonly string[];
}

/** With a project's types a tree knows its path, so that `spawn` knows its presets. */
export type TreeAt<Path> = IsTyped extends true
  ? CompiledTree & { readonly path: Path }
  : CompiledTree;

/** A `Library` or a `Pack`. */
export interface TreeSource {
  /** Its Lua scripts by path. */
  readonly scripts: ReadonlyMap<string, string>;
  /**
   * @internal The paths of the trees that the game has asked for. A reload must not break these.
   */
  readonly handedOut: Set<string>;
  /** @internal Its current trees, scripts and code. */
  edition(): Edition;
  /** @internal Only a pack has this. Reads a new pack's bytes, and changes nothing yet. */
  read?(bytes: Uint8Array | ArrayBuffer): Edition;
  /** @internal Makes an edition that `read` returned the current one. */
  adopt?(edition: Edition): void;
}

/** What a reload did to each agent. An agent that the change does not touch is in no list. */
export interface Reloaded {
  /** The agents that took the change in place, with nothing aborted. */
  readonly tuned: number[];
  /** The agents that were aborted. They keep their keys, and start from the top. */
  readonly swapped: number[];
  /** The agents that go on as they were, since a tree that they run is no longer there. */
  readonly missing: number[];
  /** The paths of the scripts that are new or changed. */
  readonly scripts: string[];
}

export interface RunningNode extends NodeInfo {
  /** The names of the composites and subtree calls above it, then its own. A type stands in for a name. */
  readonly path: readonly string[];
}

export interface KeyInfo {
  readonly name: string;
  readonly type: KeyType;
  /** Undefined while the key is unset. */
  readonly value: Value | undefined;
}

export interface SpawnOptions<Path = TreePath> {
  /** Applied in order over the starting values. One that the tree lacks throws. */
  readonly presets?: readonly PresetName<Path>[];
}

export interface WorldOptions {
  /** Equal seeds and inputs give equal runs. 0 when left out. */
  readonly seed?: number;
  /**
   * Writes an entity's x, y and z to `out`, from index `at` on, for `distance`, `IsAtLocation` and
   * `InCone`. A z that is left out is 0. For an entity that is gone, write nothing.
   */
  readonly locate?: (entity: number, out: Float64Array, at: number) => void;
  /**
   * For `visible`: whether the line is clear from the x, y and z at `points[from]` to those at
   * `points[to]`. Left out, no line is.
   */
  readonly visible?: (points: Float64Array, from: number, to: number) => boolean;
}

/** A world's whole state between two steps. It can be restored any number of times. */
export interface Checkpoint {
  /** Roughly the memory that it holds. */
  readonly bytes: number;
}

/** Loaded agents whose tree, or one of its dynamic subtrees, is not the one that they were saved with. */
export interface TreeChange {
  /** The path of their own tree. */
  readonly tree: string;
  /**
   * `tuned` agents carry on with the new numbers. `swapped` ones keep their keys and start from the top.
   * Those whose tree is `missing` keep their keys and do nothing, until they are swapped or despawned.
   */
  readonly outcome: 'tuned' | 'swapped' | 'missing';
  readonly agents: number[];
}

export interface LoadReport {
  /** Empty if every agent carries on exactly. */
  readonly changes: readonly TreeChange[];
  /** The save has Lua's state, but a script or Espalier has changed, so all scripts start afresh. */
  readonly scriptsRestarted: boolean;
}

/**
 * Agents are numbers. Naming one that is gone throws, except in `despawn` and `has`. `abort`,
 * `swap`, `setSquad`, `pause`, `setInterval` and `despawn`, asked for during a step, take effect after it.
 */
export interface World {
  /** `entity` is the game's number for what the agent controls; by default the agent's own. */
  spawn<Tree extends CompiledTree>(
    template: Tree,
    entity?: number,
    options?: SpawnOptions<Tree['path']>,
  ): number;
  /**
   * Steps every agent by `dt` seconds. With a `budget`, steps only that many, in turn, each by the
   * time since its last turn.
   */
  step(dt: number, budget?: number): void;
  /**
   * Gives one agent an extra turn of `dt` seconds, even if it is paused. The world's time does not
   * advance.
   */
  stepAgent(agent: number, dt: number): void;
  /** `step` skips a paused agent, and that agent's clock stops. Nothing is aborted. */
  pause(agent: number, on?: boolean): void;
  isPaused(agent: number): boolean;
  /**
   * `step` then gives the agent a turn once in so many seconds, by the time since its last. Agents with
   * one interval are spread over the steps. 0 is every step.
   */
  setInterval(agent: number, seconds: number): void;
  intervalOf(agent: number): number;
  /**
   * An unset key gives false, 0, "", a zero vector, null, its first option or an empty list. One that
   * does not exist gives undefined.
   */
  get<Key extends KeyName>(agent: number, key: Key): KeyValue<Key>;
  isSet(agent: number, key: KeyName): boolean;
  /** Creates the key if there is none, and throws if the value does not fit its type. */
  set<Key extends KeyName>(agent: number, key: Key, value: KeyInput<Key>): void;
  clear(agent: number, key: KeyName): void;
  send(agent: number, event: EventName): void;
  /** Aborts what is running. The tree starts from the top on the agent's next step. */
  abort(agent: number): void;
  /** Aborts what is running and goes on with another template, keeping the blackboard. */
  swap(agent: number, template: CompiledTree): void;
  /**
   * Brings every agent, and each one that is spawned later, up to date with a source's trees and
   * scripts. A pack's bytes go into the `Pack` that the world's trees came from, which keeps its code.
   * On any error it throws a `ProblemError`, and nothing has changed.
   */
  reload(source: TreeSource | Uint8Array | ArrayBuffer): Reloaded;
  /** From the top down: composites, tasks, and their decorators and services. */
  running(agent: number): RunningNode[];
  /** All of its keys, set or not, but for those that are private to a subtree. */
  keysOf(agent: number): KeyInfo[];
  treeOf(agent: number): CompiledTree;
  entityOf(agent: number): number;
  /**
   * Moves an agent to the squad of this name, or with null out of its squad. Members share their
   * tokens and their squad keys.
   */
  setSquad(agent: number, squad: string | null): void;
  squadOf(agent: number): string | null;
  despawn(agent: number): void;
  has(agent: number): boolean;
  agents(): number[];
  /** Returns a function that removes the listener. */
  on<Kind extends keyof WorldEvents>(
    kind: Kind,
    listener: (event: WorldEvents[Kind]) => void,
  ): () => void;
  /**
   * Turns `trace` events on or off. A later call overrides an earlier one, whether for an agent or
   * for all. Tracing never changes a run.
   */
  trace(agent: number | 'all', on?: boolean): void;
  checkpoint(): Checkpoint;
  /**
   * Puts back a checkpoint of this world, or of another that has Lua if this one does. No node's
   * `enter` or `exit` is called.
   */
  restore(checkpoint: Checkpoint): void;
  /** A saved game: the whole world between steps, as bytes that outlive the process and a patch. */
  save(): Uint8Array;
  /**
   * Replaces the whole world with a saved one, whose agents keep their ids. No node hears of it. Throws a
   * `ProblemError`, and changes nothing, for a save that is damaged or too new, or a tree with an error.
   */
  load(bytes: Uint8Array | ArrayBuffer, source: TreeSource): LoadReport;
  /** Despawns every agent and frees all memory. */
  dispose(): void;
}

/**
 * The agent that an action, condition or service is called for. To use it past the call is a fault,
 * except for the one that `makeOwn` or an asynchronous task is given.
 */
export interface Agent {
  readonly id: number;
  readonly entity: number;
  /** Seconds since it was spawned. */
  readonly clock: number;
  /** The seconds that this step covers. */
  readonly dt: number;
  /** Keys are named as in the node's own tree, through any subtree's mapping. */
  get<Key extends KeyName>(key: Key): KeyValue<Key>;
  isSet(key: KeyName): boolean;
  set<Key extends KeyName>(key: Key, value: KeyInput<Key>): void;
  clear(key: KeyName): void;
  send(event: EventName): void;
  emit(signal: SignalName, data?: Signal['data']): void;
  log(message: string, level?: LogLevel): void;
  /** From 0 up to but not including 1, from the agent's seeded generator. */
  random(): number;
  /**
   * For a task to return: a failure, with a clause that the debugger puts after "because". Each of the
   * numbers goes where its name stands in braces.
   */
  fail(because: string, numbers?: Readonly<Record<string, number>>): 'failure';
}
