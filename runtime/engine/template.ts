import type { Problem } from '../document/problem';
import type { NodeKind, NodeSignature } from '../document/signature';
import type { Program } from '../expression/program';
import type { Value } from '../expression/values';
import type { PackedTree } from '../pack/format';
import type { Amount, Behaviour, ConditionBehaviour, Hook } from './behaviour';
import type { Edition } from './edition';
import type { KeyTable, Slot } from './key-table';

/** Where a compiled node came from. */
export interface NodeInfo {
  /** The path of its own file. */
  readonly tree: string;
  /** Its id in that file. */
  readonly id: string;
  readonly type: string;
  readonly kind: NodeKind;
  readonly name: string | undefined;
  /** The `Subtree` or `DynamicSubtree` node that called its tree. */
  readonly via: NodeInfo | undefined;
}

/** A compiled tree, shared by all its agents in every world. */
export interface Template {
  readonly path: string;
  /** What it was linked from. */
  readonly packed: PackedTree;
  /** Where a game got it from. The arena's templates and dynamic subtrees have none. */
  edition?: Edition;
  /** The types that the game supplied to it, by name. */
  readonly gameTypes: ReadonlyMap<string, NodeSignature>;
  /**
   * In pre-order: a branch's decorators (its "stack"), its own node, that node's services, then its
   * children.
   */
  readonly nodes: readonly Node[];
  /** The size of an instance. */
  readonly blockBytes: number;
  readonly restarts: boolean;
  /** Whether any of its nodes has `maySettle`. */
  readonly polls: boolean;
  readonly table: KeyTable;
  /** The keys that it declares or names, timestamps and cooldowns among them. */
  readonly keys: readonly Slot[];
  /** The names of its presets. */
  readonly presets: readonly string[];
  readonly presetWrites: ReadonlyMap<string, readonly PresetWrite[]>;
  readonly events: ReadonlyMap<string, EventRule>;
  /** The nodes that have a `release`. */
  readonly releasing: readonly Node[];
  /** Dynamic subtrees linked so far, at any depth. They share `table`. It only grows. */
  readonly nested: readonly Template[];
  /** Whether it, or any of `nested`, has an Uninterruptible. They all share this object. */
  readonly holders: { readonly any: boolean };
  /** For a dynamic subtree: the node that runs it, and that node's template. */
  readonly host: { readonly template: Template; readonly caller: Node } | undefined;
  /** The index in `nested` of the tree that a node of this template calls, or why it cannot run. */
  nest(caller: Node, path: string): number | Problem;
}

/** It has one of `value` and `times`. */
export interface PresetWrite {
  readonly key: Slot;
  readonly value: Value | undefined;
  readonly times: number | undefined;
}

export interface EventRule {
  /** `set` is the key set that a write comes from, if any. */
  readonly writes: readonly {
    readonly key: Slot;
    readonly expression: Program;
    readonly set: string | undefined;
  }[];
  readonly stamps: readonly { readonly timestamp: Slot; readonly clears: Slot | undefined }[];
}

// Bits of `Node.holds`. Each says that the node, or one under it, has that thing, so that a walk
// can skip branches that have none.
export const OBSERVERS = 1;
export const SERVICES = 2;
export const LISTENERS = 4;
export const NESTING = 8;
export const HOLDERS = 16;

const NONE: readonly never[] = [];

/**
 * One class for every kind, with the behaviour's functions copied in, so that the stepping code sees
 * a single shape. The linker fills it in; after that nothing changes it. Offsets count from the
 * instance's block.
 */
export class Node {
  index = 0;
  parent: Node | undefined = undefined;
  /** A decorator has exactly one. */
  children: readonly Node[] = NONE;
  services: readonly Node[] = NONE;
  readonly isCondition: boolean;
  runs: NonNullable<Behaviour['runs']> = 'inTurn';
  /** Whether the step may skip it and go straight to its running child. */
  passive = false;
  /** It tests something on every tick, but can be skipped until a key changes: see `letSettle`. */
  maySettle = false;
  nests = false;
  holds = 0;

  /**
   * The offset of the byte that is not zero while the node runs. It lies among the parent's bytes.
   * Children that run in turn share one such byte, and a condition shares its child's, so it means
   * something only under a running parent.
   */
  flagAt = 0;
  /** The bytes to zero on entry: its children's flags and answers, and its own and its services' state. */
  spanAt = 0;
  spanEnd = 0;
  stateAt = 0;
  bytes = 0;
  lastingAt = 0;
  /** A composite's word for the number of its running child. */
  currentAt = -1;
  /** The byte that says it is held, if it can be. A condition shares its child's. */
  heldAt = -1;
  /** Its parameters that are read from keys on entry. */
  bound: readonly Amount[] = NONE;
  /** The cooldowns in its stack, which start when it exits. */
  timers: readonly Slot[] = NONE;

  /** On a branch's outermost node: the branch's decorators, down to its last condition. */
  stack: readonly Node[] = NONE;
  /** On a branch's outermost node: those of its conditions that are observers. */
  observers: readonly Node[] = NONE;
  /** On a composite: the numbers of the children whose stacks have observers. */
  observedChildren: readonly number[] = NONE;

  // A condition's settings.
  invert = false;
  continuous = false;
  abortsSelf = false;
  abortsLower = false;
  retrigger = false;
  entryOnly = false;
  testedKeys: readonly Slot[] | undefined = undefined;
  /** If it refuses, its stack will refuse in just the same way until a polled key changes. */
  refusesSteadily = false;
  timer: Slot | undefined = undefined;
  reads: readonly Slot[] = NONE;
  /** The byte, among the parent composite's, that says its latest answer was a pass. */
  answerAt = -1;
  /** For an observer that can be made to wait: the byte that says it saw a change meanwhile. */
  waitAt = -1;

  // A service's settings.
  interval: Amount | undefined = undefined;
  deviation: Amount | undefined = undefined;
  /** The clock at which it next runs. */
  nextRunAt = 0;

  tick: Behaviour['tick'] | undefined = undefined;
  test: ConditionBehaviour['test'] | undefined = undefined;
  run: Hook | undefined = undefined;
  enter: Behaviour['enter'] = undefined;
  exit: Behaviour['exit'] = undefined;
  resume: Behaviour['resume'] = undefined;
  isSettled: Behaviour['isSettled'] = undefined;
  restart: Behaviour['restart'] = undefined;
  childEntered: Behaviour['childEntered'] = undefined;
  decideHold: Behaviour['decideHold'] = undefined;
  onEvent: Behaviour['onEvent'] = undefined;
  dueAt: Behaviour['dueAt'] = undefined;
  duration: Behaviour['duration'] = undefined;
  release: Behaviour['release'] = undefined;
  tuned: Behaviour['tuned'] = undefined;
  fields: Behaviour['fields'] = undefined;
  lastingFields: Behaviour['lastingFields'] = undefined;
  loaded: Behaviour['loaded'] = undefined;
  unsaved: Behaviour['unsaved'] = undefined;
  dropped: Behaviour['dropped'] = undefined;

  constructor(
    readonly info: NodeInfo,
    /** The names that mean another key inside this node's subtree: mapped and private ones. */
    readonly aliases: ReadonlyMap<string, Slot> | undefined,
  ) {
    this.isCondition = info.kind === 'condition';
  }
}

/** The ids of the calls that lead to a node, then its own: unique among an agent's nodes. */
export function addressOf(info: NodeInfo): string {
  return info.via ? `${addressOf(info.via)}/${info.id}` : info.id;
}
