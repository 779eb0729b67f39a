import type { Slot } from './key-table';
import type { Run } from './run';
import type { Node } from './template';

export type Result = 'success' | 'failure';
export type Status = Result | 'running';
export type Ending = Result | 'aborted';

/**
 * A behaviour is one object for all agents and worlds, and its functions are called without `this`.
 * Each gets the agent being stepped and `at`, the address in `run.heap` of the bytes that it asked for.
 * None may throw: catch, call `run.fault` and fail.
 */
export type Hook<Answer = void> = (run: Run, at: number, node: Node) => Answer;

/**
 * How one field of a node's state is laid out in bytes, which also decides how a save writes it.
 */
export const enum Form {
  /** A double. */
  Number,
  /** A word that is 0 or more. */
  Count,
  /** A word with a child's number plus one, or 0 for none. */
  Child,
  /** A byte: true unless it is 0. */
  Flag,
  /** A byte: 1 for success, 2 for failure, or 0 for none. */
  Result,
}

/**
 * The fields of a node's state, in the order of their bytes, under the names that `docs/saves.md`
 * gives them. A form inside a list is repeated for each child. A record stands for a game's own
 * `state`: a double for each name, with its starting value.
 */
export type Fields = Readonly<
  Record<string, Form | readonly [Form] | Readonly<Record<string, number>>>
>;

interface Stateful {
  /**
   * How many bytes of state the node needs. They are zeroed on each entry, and aligned for the
   * widest number that fits in them.
   */
  readonly bytes?: number;
  /**
   * How many bytes of state outlast an exit. They are zeroed once, and lie at `run.block +
   * node.lastingAt`.
   */
  readonly lastingBytes?: number;
  /** Which of its bytes, and of its lasting bytes, a save holds. The rest are zero after a load. */
  readonly fields?: Fields;
  readonly lastingFields?: Fields;
  /**
   * Called after a load, whether or not the node is running. Only a node with a `release` gets this
   * call.
   */
  readonly loaded?: (run: Run, node: Node, isTuned: boolean) => void;
  /** Called with the lasting bytes when the instance is freed, whether or not the node ever ran. */
  readonly release?: Hook;
  /**
   * Called, running or not, on the node that takes over when an agent is tuned in place. `changed`
   * are the parameters that differ. Only a node that keeps a copy of them needs it.
   */
  readonly tuned?: (run: Run, node: Node, changed: readonly string[]) => void;
  readonly enter?: Hook;
  readonly exit?: (run: Run, at: number, node: Node, ending: Ending) => void;
}

/** How a task, a composite, or a decorator that is no condition runs. */
export interface Behaviour extends Stateful {
  readonly tick: Hook<Status>;
  /**
   * A node that has `resume` promises that, while its child runs, its own tick would only tick that
   * child and answer running. The engine then skips the node and ticks the child directly, and
   * calls `resume` when the child has finished. To get a real tick at some time, call `run.wakeAt`.
   */
  readonly resume?: (run: Run, at: number, node: Node, result: Result) => Status;
  /**
   * For a composite that tries its earlier children on every tick, and so can be skipped only at
   * times. Answers whether those children would refuse just as they did on the last tick, provided
   * that no key has changed.
   */
  readonly isSettled?: Hook<boolean>;
  /**
   * How a composite's children run. With `inTurn` (the default) they share their bytes, so one must
   * have exited before the next is entered. With `inTurn` and `overlapping`, the composite must
   * record the running child's number with `setCurrent`.
   */
  readonly runs?: 'inTurn' | 'overlapping' | 'together';
  /** An observer aborted the running child. Left out, the composite goes back to child zero. */
  readonly restart?: Hook;
  /**
   * Called on a composite when a child's decorators have all passed, and the child itself enters.
   */
  readonly childEntered?: (run: Run, node: Node, child: number) => void;
  /**
   * Called on a running node just after the clock advances. Answers whether it protects itself and
   * its ancestors from aborts in this step, as an Uninterruptible does.
   */
  readonly decideHold?: Hook<boolean>;
  readonly onEvent?: (run: Run, at: number, node: Node, event: string) => void;
  /** The clock at which its timer is due. */
  readonly dueAt?: Hook<number>;
  /**
   * For a node whose first 8 bytes are a timer: the timer's length, so that tuning in place can
   * move its end. Left out if the length is random.
   */
  readonly duration?: Amount;
  /**
   * True for a task that runs another tree, as Dynamic Subtree does. Its bytes begin with the two
   * words that `nested.ts` describes.
   */
  readonly nests?: boolean;
  /**
   * Whether a running task holds what no save or checkpoint can, going by its bytes alone. After a load
   * or a restore, such a task has its bytes zeroed, and `enter` called again ahead of its next tick.
   * If it is aborted before that, `exit` is not called.
   */
  readonly unsaved?: Hook<boolean>;
  /** Called in place of `exit` on such a task, just before a load or a restore replaces its world. */
  readonly dropped?: Hook;
}

/** A condition is also tested while it is not running, so `at` addresses its lasting bytes. */
export interface ConditionBehaviour extends Omit<Stateful, 'bytes' | 'fields'> {
  readonly test: Hook<boolean>;
  /**
   * The keys that decide its answer, if nothing else does. Left out if it also depends on time,
   * chance or the world.
   */
  readonly testedKeys?: readonly Slot[];
  /**
   * True for a test that may run only on a real entry, such as Random Chance. It counts as passing
   * when its decorators are tested without being entered.
   */
  readonly entryOnly?: boolean;
  /** A cooldown's start time, written whenever the decorated node exits. */
  readonly timer?: Slot;
  /** The clock at which `timer` is due. */
  readonly dueAt?: Hook<number>;
}

/** `enter` and `exit` are called as the node that it is attached to enters and exits. */
export interface ServiceBehaviour extends Stateful {
  readonly run: Hook;
}

/** A numeric parameter. `run.amount` gives its value. */
export class Amount {
  /**
   * For a parameter bound to a key: the offset at which the value read on entry is kept. It is -1
   * in a condition, which reads the key at each test.
   */
  at = -1;
  /** The parameter's name, where `at` is not -1. */
  name = '';

  constructor(
    readonly constant: number,
    readonly key: Slot | undefined = undefined,
    /** A bound value is held to the parameter's range. */
    readonly min = -Infinity,
    readonly max = Infinity,
    readonly integer = false,
  ) {}
}
