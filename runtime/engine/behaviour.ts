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

/** How bytes are held, and how a save gives them. */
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
 * A node's bytes, from the first on, under the names that `docs/saves.md` gives them. A form in a list
 * comes once for each child. A record is the game's own doubles, with their starting values.
 */
export type Fields = Readonly<
  Record<string, Form | readonly [Form] | Readonly<Record<string, number>>>
>;

interface Stateful {
  /** Zeroed on each entry. Aligned for the widest number that fits in it. */
  readonly bytes?: number;
  /** Zeroed once, and kept for the instance's life, at `run.block + node.lastingAt`. */
  readonly lastingBytes?: number;
  /** What a save holds of the bytes, and of the lasting ones. The rest are zero after a load. */
  readonly fields?: Fields;
  readonly lastingFields?: Fields;
  /** Called after a load, running or not, if it has a `release`. */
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

/** Of a task, a composite, or a decorator that is no condition. */
export interface Behaviour extends Stateful {
  readonly tick: Hook<Status>;
  /**
   * Having this promises that while its child runs, a tick would only tick that child and answer
   * running. The engine then ticks the child directly, and calls this when the child has finished.
   * `run.wakeAt` asks for a real tick.
   */
  readonly resume?: (run: Run, at: number, node: Node, result: Result) => Status;
  /**
   * For a composite that polls its children, and so keeps the promise of `resume` only at times: whether
   * its next tick would have the same refusals as its last, provided that no key has changed.
   */
  readonly isSettled?: Hook<boolean>;
  /**
   * How a composite's children run. With `inTurn` (the default) they share their bytes, so one must
   * have exited before the next is entered. With it and `overlapping`, the composite keeps the
   * running child's number with `setCurrent`.
   */
  readonly runs?: 'inTurn' | 'overlapping' | 'together';
  /** An observer aborted the running child. Left out, the composite goes back to child zero. */
  readonly restart?: Hook;
  /** The decorators of a composite's child have let that child's own node in. */
  readonly childEntered?: (run: Run, node: Node, child: number) => void;
  /** Called while it runs, just after the clock advances: whether it holds itself and all above it. */
  readonly decideHold?: Hook<boolean>;
  readonly onEvent?: (run: Run, at: number, node: Node, event: string) => void;
  /** The clock at which its timer is due. */
  readonly dueAt?: Hook<number>;
  /** The length of the timer in its first 8 bytes, so that tuning can move it. Left out if it is drawn. */
  readonly duration?: Amount;
  /** A task that runs an instance of its own keeps the words that `nested.ts` names at `at`. */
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
  /** The keys from which alone its answer follows. Left out if it also sees time, chance or the world. */
  readonly testedKeys?: readonly Slot[];
  /** Counts as passing wherever a stack is tested without being entered. */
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

export type AnyBehaviour = Behaviour | ConditionBehaviour | ServiceBehaviour;

/** A numeric parameter. `run.amount` gives its value. */
export class Amount {
  /** Where the key's value is kept from entry on. A condition has no such place, and reads anew. */
  at = -1;
  /** For one that has such a place: the parameter's name. */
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
