import type { NumberRange } from '../expression/numbers';
import { isKeyType, typedOf } from '../expression/values';
import type { Enum, KeyType, Typed, Value } from '../expression/values';
import { withPlainNumbers } from './json/kept-number';
import type { NodeTraits } from './traits';

export { numberFault } from '../expression/numbers';

/** A condition is a decorator that only lets its branch in or refuses. */
export type NodeKind = 'composite' | 'decorator' | 'condition' | 'service' | 'task';

/** What a file may say about a node of one type. */
export interface NodeSignature<P extends ParamSpecs = ParamSpecs> {
  readonly type: string;
  readonly kind: NodeKind;
  /** In the order in which they are saved and shown. */
  readonly params: P;
  readonly traits?: NodeTraits;
  /** The version of the tree format that added it, if not the first. */
  readonly since?: number;
  /**
   * The parameters whose defaults a team sets, and may change. A node's value for one is saved even
   * where it equals the default, since it is what keeps the node from following such a change.
   */
  readonly teamParams?: readonly string[];
}

export type Signatures = ReadonlyMap<string, NodeSignature>;

export type ParamSpecs = Readonly<Record<string, ParamSpec>>;

/** A parameter that has no `default` and is not `optional` must be given. */
export type ParamSpec = {
  readonly optional?: boolean;
  /** The version of the tree format that added it to a type that was there before. */
  readonly since?: number;
} & (
  | NumberSpec
  | { readonly type: 'bool'; readonly default: boolean }
  | { readonly type: 'text' | 'event' | 'signal' | 'tree'; readonly default?: string }
  | { readonly type: 'script'; readonly role: 'task' | 'service' | 'condition' }
  | { readonly type: 'choice'; readonly options: readonly string[]; readonly default: string }
  | { readonly type: 'vector'; readonly size: 2 | 3; readonly default?: readonly number[] }
  | LiteralSpec
  | KeySpec
  /** A list of key names that the node reads. */
  | { readonly type: 'keys' }
  /** A literal of the type of the key that the parameter `of` names. */
  | { readonly type: 'value'; readonly of: string }
  | ExpressionSpec
  /** `"all"`, `"any"` or a count of children. */
  | { readonly type: 'quota'; readonly default: 'all' | 'any' }
  /** A list of `Transition`. */
  | { readonly type: 'transitions' }
  /** A list of `Factor`. Left out, there are none. */
  | ({ readonly type: 'scores' } & Pick<ExpressionSpec, 'perItem'>)
  /** A subtree's key to the caller's key. */
  | { readonly type: 'keyMap' }
  /** A subtree's key to its starting value. */
  | { readonly type: 'keyValues' }
);

/** A number, or a `KeyBinding` to read it from. */
export interface NumberSpec extends NumberRange {
  readonly type: 'number';
  readonly default?: number;
}

/** An option of an enum, or a list. The enum is the one of that name that the node's tree sees. */
export interface LiteralSpec {
  readonly type: 'literal';
  /** As a key would declare it. */
  readonly declared: { readonly type: 'enum' | 'list'; readonly of: string };
  readonly default?: Value;
}

/** An enum that is not among `enums` is left open, so that any text is one of its options. */
export function typeOfLiteral(
  { declared: { type, of } }: LiteralSpec,
  enums: readonly Enum[] = [],
): Typed {
  if (type === 'list' && isKeyType(of)) return { type, item: of };
  const found = enums.find(({ name }) => name === of);
  const options = found && { name: of, options: found.options };
  return typedOf({ type, item: type === 'list' ? 'enum' : undefined, enum: options });
}

/** The key type whose values a team's parameter takes. Nothing for a `choice` or a `key`. */
export function literalTypeOf(paramType: unknown): KeyType | undefined {
  if (paramType === 'number') return 'double';
  return paramType === 'text' ? 'string' : isKeyType(paramType) ? paramType : undefined;
}

export interface KeySpec {
  readonly type: 'key';
  readonly access: 'read' | 'write' | 'both';
  /** Any type when left out. An undeclared key takes the first. */
  readonly accepts?: readonly KeyType[];
  /** For a list: the types that its items may have, or any when left out. A new key takes the first. */
  readonly items?: readonly KeyType[];
  /** It must be able to hold an item of the list that this earlier parameter names. */
  readonly itemOf?: string;
}

/** It gives true or false, unless `of` or `itemOf` names an earlier parameter. */
export interface ExpressionSpec {
  readonly type: 'expression';
  /** It gives a value for that parameter's key. */
  readonly of?: string;
  /** It gives an item for that parameter's list. */
  readonly itemOf?: string;
  /** It is worked out for each item of that parameter's list, which it calls `item`. */
  readonly perItem?: string;
  /** It may call `random()`, since its value is written. */
  readonly draws?: boolean;
}

export interface KeyBinding {
  readonly key: string;
}

export function isBinding(value: unknown): value is KeyBinding {
  return typeof (value as Partial<KeyBinding> | null | undefined)?.key === 'string';
}

export function defaultOf(spec: ParamSpec): unknown {
  return 'default' in spec ? spec.default : undefined;
}

export function isDecoratorKind(kind: NodeKind): boolean {
  return kind === 'decorator' || kind === 'condition';
}

/** A node's parameters with the defaults filled in. */
export function withDefaults(
  signature: NodeSignature,
  params: Readonly<Record<string, unknown>> = {},
): Record<string, unknown> {
  const filled = { ...params };
  for (const [name, spec] of Object.entries(signature.params)) {
    filled[name] = withPlainNumbers(filled[name]) ?? defaultOf(spec);
  }
  return filled;
}
