import { sameValue } from '../../document/same-value';
import { defaultOf, isBinding, numberFault, type ParamSpec } from '../../document/signature';
import { respell } from '../../document/spelling';
import type { KeyDeclaration } from '../../document/tree';
import { isAccepted, typeOfValue, vectorType, type KeyType } from '../../expression/values';
import { convertValue, isAltered } from '../keys/retype';

/** One parameter before and after an edit to its node type. It may be absent from either. */
export interface ParamChange {
  readonly before: ParamSpec | undefined;
  readonly after: ParamSpec | undefined;
  /** The options that were renamed, from old to new. */
  readonly renamed: ReadonlyMap<string, string>;
  /** A node that gives no value takes the new default, and does not keep the old. */
  readonly follows: boolean;
}

/** What a `ParamChange` does to one node. */
export interface Outcome {
  /** The value to write in the node. */
  readonly written: unknown;
  /** The values that the node runs with, defaults filled in. */
  readonly was: unknown;
  readonly becomes: unknown;
  /** How the node will act otherwise than it did. */
  readonly difference?: string;
  /** Why the checker will then complain of the node. */
  readonly fault?: string;
}

const ACCESS = { read: 'reads', write: 'writes', both: 'reads and writes' };
const NAMING: readonly ParamSpec['type'][] = [
  ...(['text', 'choice', 'key', 'expression'] as const),
  ...(['event', 'signal', 'tree', 'script'] as const),
];

function literalType(spec: ParamSpec): KeyType | undefined {
  if (spec.type === 'vector') return vectorType(spec.size);
  if (spec.type === 'literal' && spec.declared.type === 'list') return undefined;
  if (spec.type === 'text' || spec.type === 'choice' || spec.type === 'literal') return 'string';
  return spec.type === 'number' ? 'double' : spec.type === 'bool' ? 'bool' : undefined;
}

/** The value as the new parameter would hold it, or nothing if it cannot hold such a value. */
function carried(value: unknown, before: ParamSpec, after: ParamSpec, change: ParamChange) {
  const type = literalType(before) && literalType(after);
  const converted = type && convertValue(value, type);
  const isAlike =
    before.type === after.type || (NAMING.includes(before.type) && NAMING.includes(after.type));
  const kept =
    converted !== undefined && !isAltered(value, converted)
      ? converted
      : isAlike
        ? value
        : undefined;
  if (after.type !== 'choice' || typeof kept !== 'string') return kept;
  return change.renamed.get(kept) ?? respell(kept, after.options) ?? kept;
}

function faultOf(value: unknown, spec: ParamSpec, keys: readonly KeyDeclaration[]) {
  if (value === undefined) return spec.optional || spec.type === 'keys' ? value : 'needs a value';
  if (spec.type === 'choice' && !spec.options.includes(value as string))
    return 'is not one of the options';
  if (spec.type === 'vector' && typeOfValue(value) !== literalType(spec))
    return `must have ${spec.size} numbers`;
  const bound = spec.type === 'number' && typeof value === 'number' && numberFault(spec, value);
  if (bound) return `must be ${bound}`;
  if (spec.type !== 'key' || !spec.accepts) return undefined;
  const type = keys.find(({ name }) => name === value)?.type;
  return !type || isAccepted(type, spec.accepts) ? undefined : `is ${type}, which it will not take`;
}

/** How the same value comes to mean something else. */
function newMeaning(
  value: unknown,
  before: ParamSpec,
  after: ParamSpec,
  keys: readonly KeyDeclaration[],
): string | undefined {
  if (before.type === 'key' && after.type === 'key') {
    if (before.access !== after.access) return `${ACCESS[after.access]} the key`;
    const isGuessed = !keys.some(({ name }) => name === value);
    const isSame = !isGuessed || sameValue(before.accepts, after.accepts);
    return isSame ? undefined : 'takes other types for this undeclared key';
  }
  if (before.type === 'number' && after.type === 'number' && isBinding(value)) {
    const [old, now] = [before, after].map((it) => [it.min ?? it.above, it.max, !!it.integer]);
    return sameValue(old, now) ? undefined : 'holds the key’s value to another range';
  }
  if (
    after.type === 'literal' &&
    !sameValue(after.declared, 'declared' in before && before.declared)
  )
    return `takes it as ${after.declared.type === 'list' ? 'a list' : 'an option'} of ${after.declared.of}`;
  const isSame = (literalType(before) ?? before.type) === (literalType(after) ?? after.type);
  return isSame ? undefined : 'takes it as another type';
}

/** `given` is the value that the node has written, if any. `keys` are those that its tree sees. */
export function outcomeOf(
  change: ParamChange,
  given: unknown,
  keys: readonly KeyDeclaration[],
): Outcome {
  const { before, after, follows } = change;
  const was = before && (given ?? defaultOf(before));
  if (!after) {
    const loss = was === undefined ? {} : { difference: 'loses it' };
    return { written: given, was, becomes: undefined, ...loss };
  }
  const usual = defaultOf(after);
  const kept = before && was !== undefined ? carried(was, before, after, change) : given;
  const isImplied = given === undefined && (follows || sameValue(kept, usual));
  const written = isImplied ? undefined : sameValue(kept, given) ? given : kept;
  const becomes = written ?? usual;
  const outcome = { written, was, becomes };

  const fault = faultOf(becomes, after, keys);
  if (fault) {
    const isOld = before && sameValue(was, becomes) && faultOf(was, before, keys) === fault;
    return isOld ? { ...outcome, written: given } : { ...outcome, fault };
  }
  if (!before)
    return given === undefined ? outcome : { ...outcome, difference: 'starts to use it' };
  if (!sameValue(was, becomes)) {
    const isRenamed = change.renamed.get(was as string) === becomes;
    return { ...outcome, difference: isRenamed ? 'option renamed' : 'gets another value' };
  }
  const difference = was === undefined ? undefined : newMeaning(was, before, after, keys);
  return { ...outcome, difference };
}
