import type { NodeSignature, ParamSpec, ParamSpecs } from '../document/signature';
import type { Params } from '../document/tree';
import type { Amount, Behaviour, ConditionBehaviour, ServiceBehaviour } from '../engine/behaviour';
import type { Slot } from '../engine/key-table';
import type { Program } from '../expression/program';
import type { Value } from '../expression/values';
import type { CompiledFactor } from './scores';

/** A node type as a game ships it: what a file may say, and how that becomes behaviour. */
export type NodeType<P extends ParamSpecs = ParamSpecs> =
  TaskType<P> | CompositeType<P> | DecoratorType<P> | ConditionType<P> | ServiceType<P>;

export type NodeTypes = ReadonlyMap<string, NodeType>;

interface Buildable<
  P extends ParamSpecs,
  Kind extends NodeSignature['kind'],
  Built,
> extends NodeSignature<P> {
  readonly kind: Kind;
  /** For a team's type: the built-in whose operation it runs. */
  readonly playsAs?: NodeType;
  /** With `playsAs`: arguments of that operation whose names the team's own parameters have taken. */
  readonly fixedArgs?: Params;
  /** The path of the Lua script that all nodes of this type run. */
  readonly script?: string;
  /** Its nodes also get the parameters that `params` lacks. */
  readonly takesAnyParams?: boolean;
  /**
   * Refuses what the parameters' own types let through, and may give an undeclared key a type. It is
   * called for each node when its tree is baked, and again when that is linked.
   */
  check?(args: Args<P>, site: CheckSite): void;
  /** Called once for each node when its tree is linked, after `check`. */
  build(args: Args<P>, site: Site): Built;
}

export type TaskType<P extends ParamSpecs = ParamSpecs> = Buildable<P, 'task', Behaviour>;

export type DecoratorType<P extends ParamSpecs = ParamSpecs> = Buildable<P, 'decorator', Behaviour>;

/** The behaviour may assume at least one child: with none, the linker makes the node fail. */
export type CompositeType<P extends ParamSpecs = ParamSpecs> = Buildable<P, 'composite', Behaviour>;

/** The engine applies those of `CONDITION_PARAMS` that the type has. */
export type ConditionType<P extends ParamSpecs = ParamSpecs> = Buildable<
  P,
  'condition',
  ConditionBehaviour
>;

/** The type must have `SERVICE_PARAMS`, which the engine applies. */
export type ServiceType<P extends ParamSpecs = ParamSpecs> = Buildable<
  P,
  'service',
  ServiceBehaviour
>;

/** The node that is being checked. */
export interface CheckSite {
  /** Those that are compiled in. */
  readonly children: readonly { id: string; isTask: boolean }[];
  /** Refuses the tree. */
  error(code: string, message: string, remedy: string, param?: string): void;
  /** The start time shared by a tag, or with none the node's own. Ask in `check` to have it in `build`. */
  timer(tag: string): Slot;
  /** The slot that counts a tag's running Tokens, which the node then observes. Ask as for `timer`. */
  token(tag: string): Slot;
  /** Says that it reads a key which no parameter names, so that it can observe that key. */
  reads(name: string): void;
}

/** The node that is being built. */
export interface Site extends Pick<CheckSite, 'timer' | 'token'> {
  readonly children: readonly ({ readonly id: string } & Odds)[];
  /** For a parameter that names a key, or a list of keys: their names in the node's own tree. */
  keyName(param: string): string | string[];
  /** With `takesAnyParams`: the other parameters, as the tree has them. */
  readonly undeclared: Params;
}

/** What a child tells a parent that draws or scores. A weight's key is read anew each time. */
export interface Odds<Code extends Program = Program> {
  weight: Amount;
  factors: readonly CompiledFactor<Code>[];
}

export type Args<P extends ParamSpecs> = {
  readonly [Name in keyof P]: P[Name] extends { readonly optional: true }
    ? Arg<P[Name]> | undefined
    : Arg<P[Name]>;
};

/** A transition with its states as child numbers. `from` is -1 for any. */
export interface CompiledTransition<When extends Program = Program> {
  readonly from: number;
  readonly to: number;
  readonly on: string | undefined;
  readonly when: When | undefined;
  readonly after: string | undefined;
  /** The event, expression or result as written. */
  readonly cause: string;
}

type Arg<Spec extends ParamSpec> = Spec extends { readonly options: readonly (infer Option)[] }
  ? Option
  : ArgByType[Spec['type']];

interface ArgByType {
  number: Amount;
  bool: boolean;
  text: string;
  event: string;
  signal: string;
  choice: string;
  tree: string;
  script: string;
  vector: readonly number[];
  literal: Value;
  key: Slot;
  keys: readonly Slot[];
  /** A literal, or the key that it is bound to. */
  value: Value | Slot;
  expression: Program;
  quota: 'all' | 'any' | Amount;
  transitions: readonly CompiledTransition[];
  scores: readonly CompiledFactor[];
  keyMap: Readonly<Record<string, string>>;
  keyValues: Readonly<Record<string, unknown>>;
}

/** Only gives a definition its type. Calls to it are dropped from bundles that do not use the result. */
/* @__NO_SIDE_EFFECTS__ */
export function defineNode<const P extends ParamSpecs>(type: NodeType<P>): NodeType<P> {
  return type;
}
