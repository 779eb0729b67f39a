import { own } from '../document/json/shape';
import { isTimes, type PresetDeclaration } from '../document/key-set';
import type { ParamSpec } from '../document/signature';
import { traitsOf } from '../document/traits';
import type { Amount } from '../engine/behaviour';
import { Slot } from '../engine/key-table';
import type { NodeInfo } from '../engine/template';
import { INSTRUCTION_NAMES, operandOf, type Expression } from '../expression/program';
import type { Key, Value } from '../expression/values';
import type { CompiledTransition } from '../nodes/node-type';
import { FAIL, operationOf } from '../nodes/operations';
import { pointsOf, type CompiledFactor } from '../nodes/scores';
import { encode } from '../pack/cbor';
import type { PackedArg, PackedBranch, PackedCall, PackedExpression } from '../pack/format';
import type { PackedKey, PackedNode, PackedOrigin, PackedTree, TreeContent } from '../pack/format';
import type { PackedFactor, PackedPreset } from '../pack/format';
import { hashOf } from '../pack/hash';
import { meaningOf } from '../pack/meaning';
import { packedNodes } from '../pack/walk';
import type { Findings } from './analyse';
import type { Branch, Part } from './branch';
import type { Scope } from './scope';

export function packExpression(
  { source, code }: Expression,
  numberOf: (key: Key) => number,
): PackedExpression {
  return {
    source,
    code: code.map(({ op, number, text, key }) => {
      const [name, takes] = [INSTRUCTION_NAMES[op]!, operandOf(op)];
      if (!takes) return [name];
      return [name, takes === 'key' ? numberOf(key!) : takes === 'text' ? text : number];
    }),
  };
}

/** Packs a tree that has no errors. */
export function emitTree(findings: Findings, withNames: boolean): PackedTree {
  const emitter = new Emitter(findings, false);
  const tree = emitter.tree();
  // Display names do not count in the hash, so they are put in after it.
  const hash = hashOf(encode(tree));
  if (withNames) emitter.addNames();
  const { path, ...content } = tree;
  for (const node of packedNodes(content.root)) {
    if (node.kind !== 'condition' || (node.args.aborts ?? 'none') === 'none') continue;
    const meaning = meaningOf({ ...node.undeclared, ...node.args }, content);
    Object.assign(node, { test: hashOf(encode(meaning)) });
  }
  return { path, hash, shape: hashOf(encode(new Emitter(findings, true).tree())), ...content };
}

const listed = <T>(items: readonly T[]) => (items.length > 0 ? items : undefined);

const ANY_EXPRESSION: PackedExpression = { source: '', code: [] };

/** A number, a vector or a list of those. */
function isNumeric(value: unknown): boolean {
  return Array.isArray(value) ? value.every(isNumeric) : typeof value === 'number';
}

/** Whether tuning in place may change this argument, give it or take it away. */
function isTunable({ type }: ParamSpec, arg: unknown): boolean {
  if (type === 'number' || type === 'quota') return typeof arg !== 'string' && !(arg as Amount).key;
  if (type === 'value' || type === 'vector' || type === 'literal') return isNumeric(arg);
  return type === 'expression' || type === 'scores';
}

/** An expression may be the first to name a key, so the shape does not go by their order. */
function byName(slots: readonly Slot[]): Slot[] {
  const label = ({ role, name }: Slot) => `${role} ${name}`;
  return slots.toSorted((a, b) => (label(a) < label(b) ? -1 : 1));
}

class Emitter {
  private readonly slots: readonly Slot[];
  private readonly keyNumbers: ReadonlyMap<Key, number>;
  private readonly calls: readonly Scope[];
  private readonly callNumbers: ReadonlyMap<NodeInfo | undefined, number>;
  private readonly names = new Map<PackedOrigin, string>();

  constructor(
    private readonly findings: Findings,
    /** Whether to write only what tuning in place leaves alone. */
    private readonly isShape: boolean,
  ) {
    this.slots = this.isShape ? byName(findings.keys.slots) : findings.keys.slots;
    this.keyNumbers = new Map(this.slots.map((slot, i) => [slot, i]));
    this.calls = findings.outline.scopes.slice(1);
    this.callNumbers = new Map(this.calls.map(({ via }, i) => [via, i]));
  }

  tree(): TreeContent {
    const { outline, events } = this.findings;
    const { file, document, seen } = outline.scopes[0]!;
    return {
      path: file,
      restarts: document.whenFinished !== 'stop',
      keys: this.slots.map((slot) => this.declaration(slot)),
      presets: this.isShape ? undefined : listed(this.presets(seen.presets)),
      events: [...events].map(([name, { writes, stamps }]) => ({
        name,
        writes: writes.map(({ key, expression, set }) => ({
          key: this.key(key),
          expression: this.expression(expression),
          set,
        })),
        stamps: stamps.map(({ timestamp, clears }) => ({
          timestamp: this.key(timestamp),
          clears: clears && this.key(clears),
        })),
      })),
      calls: this.calls.map((scope) => this.call(scope)),
      root: outline.top && this.branch(outline.top),
    };
  }

  /** Gives the nodes that `tree` returned their display names. */
  addNames(): void {
    for (const [origin, name] of this.names) Object.assign(origin, { name });
  }

  private key(key: Key): number {
    return this.keyNumbers.get(key)!;
  }

  private declaration(slot: Slot): PackedKey {
    const { name, role, type, item, start, squad, ownName } = slot;
    return {
      name,
      role: role === 'key' ? undefined : role,
      type,
      item,
      enum: slot.enum,
      squad: squad || undefined,
      start: this.isShape ? undefined : start,
      scope: this.findings.keys.scopeOf(slot),
      ownName,
    };
  }

  private presets(presets: readonly PresetDeclaration[]): PackedPreset[] {
    return [...new Set(presets.map(({ name }) => name))].map((name) => ({
      name,
      writes: presets
        .flatMap((preset) => (preset.name === name ? Object.entries(preset.values) : []))
        .map(([keyName, value]) => {
          const key = this.key(this.findings.keys.find(keyName, 'key')!);
          return isTimes(value) ? { key, times: value.times } : { key, value: value as Value };
        }),
    }));
  }

  private origin({ id, type, name, via }: NodeInfo): PackedOrigin {
    const origin = { id, type, name: undefined, call: this.callNumbers.get(via) };
    if (name !== undefined) this.names.set(origin, name);
    return origin;
  }

  private call({ file, via, aliases }: Scope): PackedCall {
    const outer = this.calls[this.callNumbers.get(via!.via) ?? -1]?.aliases;
    const changed = [...(aliases ?? [])].filter(([name, slot]) => outer?.get(name) !== slot);
    const keys = changed.map(([name, slot]) => ({ key: this.key(slot), name }));
    return Object.assign(this.origin(via!), { tree: file, keys });
  }

  private branch({ head, odds, stack, base, services, children }: Branch): PackedBranch {
    return Object.assign(this.node(base), {
      state: head.source.id === base.info.id ? undefined : head.source.id,
      weight: this.weight(odds.weight),
      scores: listed(this.factors(odds.factors)),
      decorators: listed(stack.map((part) => this.node(part))),
      services: listed(services.map((part) => this.node(part))),
      children: listed(children.map((child) => this.branch(child))),
    });
  }

  private weight({ constant, key }: Amount): PackedBranch['weight'] {
    if (key) return { key: this.key(key) };
    return constant === 1 || this.isShape ? undefined : constant;
  }

  private node(part: Part): PackedNode {
    const { type = FAIL, info, source } = part;
    const operation = operationOf(type);
    const args = Object.entries((operation ?? type).params).flatMap(([name, spec]) => {
      const arg = own(type.fixedArgs ?? {}, name) ?? own(part.args, name);
      // Game code names a key as the node's own tree does, whatever a caller maps it to.
      const written = operation ? undefined : own(source.params ?? {}, name);
      if (arg === undefined) return [];
      if (this.isShape && (isTunable(spec, arg) || name === traitsOf(type).message)) return [];
      return [[name, this.arg(spec, arg, written)] as const];
    });
    const undeclared = Object.entries(type.takesAnyParams ? (source.params ?? {}) : {}).filter(
      ([name, value]) => !Object.hasOwn(type.params, name) && !(this.isShape && isNumeric(value)),
    );
    const observable = info.kind === 'condition' && !this.isShape ? [...part.reads] : [];
    // Spreading it into a literal would take a third of a bake's time.
    return Object.assign(this.origin(info), {
      kind: info.kind,
      op: operation?.type,
      args: Object.fromEntries(args),
      reads: listed(observable.map((key) => this.key(key))),
      timer: part.timer && this.key(part.timer),
      token: part.token && this.key(part.token),
      undeclared: listed(undeclared) && Object.fromEntries(undeclared),
    });
  }

  private arg(spec: ParamSpec, arg: unknown, written: unknown): PackedArg {
    switch (spec.type) {
      case 'number':
      case 'quota':
        return typeof arg === 'string' ? arg : this.amount(arg as Amount);
      case 'key':
        return { key: this.key(arg as Slot), name: written as string | undefined };
      case 'keys':
        return (arg as Slot[]).map((key, i) => ({
          key: this.key(key),
          name: (written as string[] | undefined)?.[i],
        }));
      case 'expression':
        return this.expression(arg as Expression);
      case 'transitions':
        return (arg as CompiledTransition<Expression>[]).map(({ from, to, on, when, after }) => {
          return {
            from: from < 0 ? undefined : from,
            to,
            on,
            when: when && this.expression(when),
            after,
          };
        });
      case 'scores':
        return this.factors(arg as CompiledFactor<Expression>[]);
      case 'value':
        return arg instanceof Slot ? { key: this.key(arg) } : (arg as PackedArg);
      default:
        return arg as PackedArg;
    }
  }

  private amount({ constant, key, min, max, integer }: Amount): PackedArg {
    if (!key) return constant;
    const finite = (bound: number) => (Number.isFinite(bound) ? bound : undefined);
    return {
      key: this.key(key),
      min: finite(min),
      max: finite(max),
      integer: integer || undefined,
    };
  }

  private factors(factors: readonly CompiledFactor<Expression>[]): PackedFactor[] {
    if (this.isShape) return [];
    return factors.map(({ expression, curve }) => ({
      expression: this.expression(expression),
      curve: listed(pointsOf(curve)),
    }));
  }

  private expression(expression: Expression): PackedExpression {
    return this.isShape ? ANY_EXPRESSION : packExpression(expression, (key) => this.key(key));
  }
}
