// A pack: a project's trees, compiled, as plain data. `docs/pack.md` specifies it. The compiler makes
// packed trees, and `runtime/linker` makes templates of them.
import type { Curve } from '../document/scores';
import type { NodeKind, ParamSpec } from '../document/signature';
import type { Params } from '../document/tree';
import type { InstructionName } from '../expression/program';
import type { Enum, KeyType, Value } from '../expression/values';

export const PACK_FORMAT = 'espalier-pack';
export const PACK_VERSION = 1;

export interface Pack {
  readonly format: typeof PACK_FORMAT;
  readonly version: number;
  /** The node types that the game must supply, by name. */
  readonly types: readonly PackedType[];
  /** By path. A path comes more than once where a tree has forms that borrow keys. */
  readonly trees: readonly PackedTree[];
  /** The trees that work only under their callers, each with its first error when it stands alone. */
  readonly calledOnly: readonly { readonly path: string; readonly reason: string }[];
  /** Every Lua script of the project, if any tree runs one. */
  readonly scripts: readonly { readonly path: string; readonly text: string }[];
}

export interface PackedType {
  readonly name: string;
  readonly kind: 'task' | 'condition' | 'service';
  /** Its own parameters, without those that every condition or service has. */
  readonly params: readonly ({ readonly name: string } & ParamSpec)[];
  /** The Lua script that plays it where the game has no code for it. */
  readonly script?: string;
}

/** A tree with its subtrees spliced in. */
export interface PackedTree extends TreeContent {
  /** Changes with anything but display names. */
  readonly hash: string;
  /** Equal in two versions of a tree if one can be tuned in place to the other. */
  readonly shape: string;
}

export interface TreeContent {
  readonly path: string;
  readonly restarts: boolean;
  readonly keys: readonly PackedKey[];
  /** Each name once. Left out, there are none. */
  readonly presets?: readonly PackedPreset[];
  readonly events: readonly PackedEvent[];
  /** The Subtree nodes that were spliced away, each after the one that it stands under. */
  readonly calls: readonly PackedCall[];
  readonly root?: PackedBranch;
}

/** Timestamps, cooldowns and tokens' tags are doubles on the blackboard, each kind with names of its own. */
export type KeyRole = 'key' | 'timestamp' | 'cooldown' | 'token';

/** Everything else names a key by its place in `TreeContent.keys`. */
export interface PackedKey {
  readonly name: string;
  /** Left out for an ordinary key. */
  readonly role?: Exclude<KeyRole, 'key'>;
  /** Left out for a key of which the tree only asks whether it is set. Its first write decides. */
  readonly type?: KeyType;
  /** For a list: the type of its items. */
  readonly item?: KeyType;
  /** For an enum, or a list of its options. */
  readonly enum?: Enum;
  /** A write to it is a write for the agent's whole squad. */
  readonly squad?: true;
  readonly start?: Value;
  /**
   * - `private`: it belongs to one call or node.
   * - `local`: it is private when the tree runs as a dynamic subtree.
   * - `borrowed`: this form of the tree runs only as a dynamic subtree, under a tree that has the key.
   */
  readonly scope?: 'private' | 'local' | 'borrowed';
  /** What a private key is called in its own tree. */
  readonly ownName?: string;
}

export interface PackedPreset {
  readonly name: string;
  /** In order. Each has one of `value` and `times`. */
  readonly writes: readonly {
    readonly key: number;
    readonly value?: Value;
    readonly times?: number;
  }[];
}

export interface PackedWrite {
  readonly key: number;
  readonly expression: PackedExpression;
  /** The key set that it comes from. It then uses unmapped keys, and counts once in all of an agent's trees. */
  readonly set?: string;
}

export interface PackedEvent {
  readonly name: string;
  readonly writes: readonly PackedWrite[];
  readonly stamps: readonly { readonly timestamp: number; readonly clears?: number }[];
}

/** Where a node or a call came from. */
export interface PackedOrigin {
  /** Its id in its own file. */
  readonly id: string;
  /** Its type as that file names it. */
  readonly type: string;
  readonly name?: string;
  /** The call, by its place in `TreeContent.calls`, that brought its file in. */
  readonly call?: number;
}

export interface PackedCall extends PackedOrigin {
  /** The path of the tree that it calls. */
  readonly tree: string;
  /** The names that this call gives another meaning: mapped keys and private ones. */
  readonly keys: readonly NamedKey[];
}

export interface NamedKey {
  readonly key: number;
  readonly name: string;
}

export interface PackedNode extends PackedOrigin {
  readonly kind: NodeKind;
  /** The built-in operation that it runs. Left out, the game supplies its `type`. */
  readonly op?: string;
  /** By parameter, with every default filled in. An optional one that is not given is left out. */
  readonly args: Readonly<Record<string, PackedArg>>;
  /** For a condition: the keys whose changes it can observe. */
  readonly reads?: readonly number[];
  /**
   * For an observer: a hash of its arguments, by which a reload can tell that its test has changed.
   */
  readonly test?: string;
  /** For a cooldown: the key that holds its start time. */
  readonly timer?: number;
  /** For a token: the key that counts the agent's holds of its tag. */
  readonly token?: number;
  /** For game code that declares no parameters: those that the tree gives. Never in a pack's file. */
  readonly undeclared?: Params;
}

/** A composite or task with all that is stacked on it. */
export interface PackedBranch extends PackedNode {
  /** The id by which a state machine's transitions name it, where that is not its own. */
  readonly state?: string;
  /** Left out, 1. */
  readonly weight?: number | KeyArg;
  /** Under a composite that picks by score. */
  readonly scores?: readonly PackedFactor[];
  /** Outermost first. */
  readonly decorators?: readonly PackedNode[];
  readonly services?: readonly PackedNode[];
  readonly children?: readonly PackedBranch[];
}

export type PackedArg =
  | Value
  | KeyArg
  | readonly KeyArg[]
  | BoundNumber
  | PackedExpression
  | readonly PackedTransition[]
  | readonly PackedFactor[];

/** The game's code is told `name`, which is the key's name in the node's own tree. */
export interface KeyArg {
  readonly key: number;
  readonly name?: string;
}

/** A number that is read from a key, and held to a range. */
export interface BoundNumber {
  readonly key: number;
  readonly min?: number;
  readonly max?: number;
  readonly integer?: true;
}

export interface PackedExpression {
  readonly source: string;
  readonly code: readonly PackedInstruction[];
}

export type PackedInstruction = readonly [name: InstructionName, operand?: number | string];

export interface PackedFactor {
  readonly expression: PackedExpression;
  /** At least one point, by rising x. Left out, the expression's value is used as it is. */
  readonly curve?: Curve;
}

/** States are child numbers. It has exactly one of `on`, `when` and `after`. */
export interface PackedTransition {
  /** Left out, from any state. */
  readonly from?: number;
  readonly to: number;
  readonly on?: string;
  readonly when?: PackedExpression;
  readonly after?: string;
}
