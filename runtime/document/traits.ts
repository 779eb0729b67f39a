/**
 * What a node type does, as far as the compiler, the debugger and the editor must know. They ask
 * this and never compare a type's name, so that a team's type that plays as a built-in, and inherits
 * its traits, is that built-in everywhere.
 */
export interface NodeTraits {
  /**
   * How a composite picks the children that run.
   * - `inOrder`: one after another, as a Sequence or a Selector does.
   * - `firstPassing`: the first whose conditions pass, as a Switch does.
   * - `byWeight`: by a draw that each child's `weight` biases.
   * - `byScore`: the one whose `weight` and `scores` come to most.
   * - `byTransition`: its children are the states of a machine.
   * - `all`: all of them at once.
   * - `mainAndBackground`: a main task, whose result it answers, beside a branch that repeats.
   */
  readonly picks?:
    | 'inOrder'
    | 'firstPassing'
    | 'byWeight'
    | 'byScore'
    | 'byTransition'
    | 'all'
    | 'mainAndBackground';
  /** With `inOrder`: the result of a child on which it goes on to the next. */
  readonly goesOn?: 'success' | 'failure';
  /** With `byWeight`: the result of a child on which it draws another. */
  readonly drawsOn?: 'success' | 'failure';
  /** With `inOrder`: it starts from its first child on every step, and does not resume. */
  readonly reactive?: boolean;
  /** The observers of its children may abort lower priorities. */
  readonly prioritised?: boolean;
  /** A task that runs another tree: one that the compiler splices in, or one that a key names. */
  readonly calls?: 'spliced' | 'dynamic';
  /** A task that only tests its expression: once, or until it is true. */
  readonly tests?: 'once' | 'untilTrue';
  /** A condition that goes by its own timer, a roll or a squad's token, and not by the value of a key. */
  readonly decidesBy?: 'timer' | 'chance' | 'token';
  /** A decorator that starts its next pass in the step in which a timed one ends. */
  readonly loops?: boolean;
  /** A decorator that keeps the nodes above it from being aborted. */
  readonly holdsAbove?: boolean;
  /** A decorator that runs its branch once for each item of the list that it reads. */
  readonly perItem?: boolean;
  /** What it does with its `event` parameter. To others, it also sends the keys that it lists. */
  readonly event?: 'hears' | 'sendsToSelf' | 'sendsToOthers';
  /** The text parameter that picks entities by their names or teams, with commas between them. */
  readonly namesEntities?: string;
  /** A task that goes to its `target`: the parameter that says how near counts as there. */
  readonly stopsWithin?: string;
  /** A task that acts on its `target`: the parameter that says from how far. */
  readonly reaches?: string;
  /** A task that unsets the key that it writes. */
  readonly unsets?: boolean;
  /** A sense: the parameter whose key it writes, and leaves set until something else clears it. */
  readonly leavesSet?: string;
  /** A decorator that makes a success of its branch's failure, and changes nothing else. */
  readonly coversFailure?: boolean;
  /** The text parameter that is only a message for people, and so can be tuned in place. */
  readonly message?: string;
  /** Aborting its children is what it is for, so frequent aborts are no sign of a mistake. */
  readonly abortsByDesign?: boolean;
  /** Failing is how it says no, so frequent failures are no sign of a mistake. */
  readonly failsByDesign?: boolean;
}

const NO_TRAITS: NodeTraits = {};

/** A type that is unknown has none. */
export function traitsOf(type: { readonly traits?: NodeTraits } | undefined): NodeTraits {
  return type?.traits ?? NO_TRAITS;
}

/** Whether a composite looks at its children's weights. */
export function goesByOdds({ picks }: NodeTraits): boolean {
  return picks === 'byWeight' || picks === 'byScore';
}
