import { withPlainNumbers } from '../document/json/kept-number';
import { isObject, own } from '../document/json/shape';
import { normalisePath } from '../document/paths';
import { defaultOf, isBinding, numberFault, typeOfLiteral } from '../document/signature';
import type {
  ExpressionSpec,
  KeySpec,
  LiteralSpec,
  NumberSpec,
  ParamSpec,
} from '../document/signature';
import { nearMiss } from '../document/spelling';
import { Amount } from '../engine/behaviour';
import { Slot } from '../engine/key-table';
import { aboutType, areAlike, describeType, fitsType, giveType } from '../expression/values';
import { isAccepted, isNumberType, itemTypeOf, NUMBER_TYPES } from '../expression/values';
import { typeLabel, typeOfValue, vectorType, type Typed } from '../expression/values';
import { placeOf, type Branch, type Part } from './branch';
import type { Compilation } from './compilation';
import { readExpression, useKey } from './names';
import { shown, within, type Place } from './report';
import { readScores } from './scores';
import { readTransitions } from './transitions';
import { checkTreeValue } from './tree-values';

/** Stands for a parameter that is at fault, and has been reported. */
const FAULTY = Symbol('faulty');

const ABORT_MODES: readonly unknown[] = ['self', 'lowerPriority', 'both'];

const HOW_TO_FILL: Partial<Record<ParamSpec['type'], string>> = {
  key: 'Choose a key.',
  tree: 'Choose a tree.',
  script: 'Choose a script.',
  literal: 'Choose an option.',
  event: 'Choose an event.',
  signal: 'Name a signal.',
  text: 'Type its text.',
  number: 'Type a number.',
  expression: 'Type an expression.',
};

const COUNT: NumberSpec = { type: 'number', min: 1, integer: true };
/** The key that a number is read from. `double` comes first so that an undeclared one takes it. */
const BOUND_KEY: KeySpec = { type: 'key', access: 'read', accepts: ['double', ...NUMBER_TYPES] };

/**
 * Turns a node's written parameters into `part.args`, noting the keys that they read and write.
 * False if any is at fault.
 */
export function resolveParams(
  part: Part,
  children: readonly Branch[],
  compilation: Compilation,
): boolean {
  const { source } = part;
  const specs = part.type!.params;
  const written = source.params ?? {};
  const place = placeOf(part);
  const args: Record<string, unknown> = {};
  const reader = new ParamReader(part, children, args, compilation);
  let faulty = false;
  for (const name in specs) {
    const spec = specs[name]!;
    const value = withPlainNumbers(own(written, name));
    const arg = reader.read(name, spec, value === undefined ? defaultOf(spec) : value);
    faulty ||= arg === FAULTY;
    if (name !== '__proto__') args[name] = arg;
  }
  for (const name in written) {
    if (Object.hasOwn(specs, name)) continue;
    // A mode on a condition that takes none is refused, not ignored.
    if (name === 'aborts' && part.info.kind === 'condition' && ABORT_MODES.includes(written[name]))
      continue;
    const meant = nearMiss(name, Object.keys(specs));
    const message = `${compilation.report.titleOf(source.type)} has no parameter "${name}", so it is ignored.`;
    compilation.report.warn(
      within(place, 'params', name),
      'unknown-param',
      message,
      meant ? `Did you mean "${meant}"?` : 'Remove it.',
    );
  }
  if (faulty) return false;
  part.args = args;
  return true;
}

/** What a `Subtree` node calls, or nothing if that is at fault. */
export function readCall(part: Part, compilation: Compilation) {
  if (!resolveParams(part, [], compilation)) return undefined;
  const args = part.args as {
    tree: string;
    keys?: Record<string, string>;
    values?: Record<string, unknown>;
  };
  const { tree: file, keys = {}, values = {} } = args;
  for (const [name, target] of Object.entries(keys)) {
    useKey(target, part.scope, within(placeOf(part), 'params', 'keys', name), compilation);
  }
  return { file, document: compilation.sources.tree(file)!, keys, values };
}

class ParamReader {
  private name = '';

  constructor(
    private readonly part: Part,
    private readonly children: readonly Branch[],
    private readonly args: Readonly<Record<string, unknown>>,
    private readonly compilation: Compilation,
  ) {}

  private get place(): Place {
    return within(placeOf(this.part), 'params', this.name);
  }

  read(name: string, spec: ParamSpec, value: unknown): unknown {
    this.name = name;
    const blank = value === '' && spec.type !== 'text' && spec.type !== 'value';
    if (value === undefined || blank) {
      if (spec.optional) return undefined;
      if (spec.type === 'keys' || spec.type === 'scores') return [];
      const message = `The parameter "${name}" of ${this.compilation.report.titleOf(this.part.source.type)} is empty.`;
      return this.refuse('missing-param', message, HOW_TO_FILL[spec.type] ?? 'Give it a value.');
    }
    switch (spec.type) {
      case 'number':
        return this.amount(spec, value, 'a number');
      case 'quota':
        return value === 'all' || value === 'any'
          ? value
          : this.amount(COUNT, value, '"all", "any" or a count');
      case 'bool':
        return typeof value === 'boolean' ? value : this.mustBe('true or false', value);
      case 'text':
      case 'event':
      case 'signal':
        return typeof value === 'string' ? value : this.mustBe('text', value);
      case 'choice':
        return (
          spec.options.find((option) => option === value) ??
          this.mustBe(`one of ${spec.options.join(', ')}`, value)
        );
      case 'vector': {
        const type = vectorType(spec.size);
        return fitsType(value, type) ? value : this.mustBe(describeType(type), value);
      }
      case 'tree':
      case 'script':
        return this.file(spec.type, value);
      case 'literal':
        return this.literal(spec, value);
      case 'key':
        return this.key(spec, value);
      case 'keys': {
        if (!Array.isArray(value)) return this.mustBe('a list of key names', value);
        const keys = value.map((each) => this.key({ type: 'key', access: 'read' }, each));
        return keys.includes(FAULTY) ? FAULTY : keys;
      }
      case 'value':
        return this.value(this.args[spec.of], value);
      case 'expression':
        return this.expression(spec, value);
      case 'transitions':
        if (!Array.isArray(value) || !value.every(isObject))
          return this.mustBe('a list of transitions', value);
        return readTransitions(value, this.part, this.children, this.place, this.compilation);
      case 'scores':
        return this.scores(spec, value);
      case 'keyMap': {
        const fits =
          isObject(value) &&
          Object.values(value).every((to) => typeof to === 'string' && to !== '');
        return fits ? value : this.mustBe("a map from the subtree's keys to this tree's", value);
      }
      case 'keyValues':
        return isObject(value)
          ? value
          : this.mustBe("a map from the subtree's keys to values", value);
    }
  }

  private amount(spec: NumberSpec, value: unknown, wanted: string): Amount | typeof FAULTY {
    if (isBinding(value)) {
      const key = this.key(BOUND_KEY, value.key);
      return key === FAULTY
        ? key
        : new Amount(0, key, spec.min ?? spec.above, spec.max, spec.integer);
    }
    if (typeof value !== 'number') return this.mustBe(wanted, value);
    const fault = numberFault(spec, value);
    return fault ? this.mustBe(fault, value) : new Amount(value);
  }

  private literal(spec: LiteralSpec, value: unknown): unknown {
    const typed = typeOfLiteral(spec, this.part.scope.seen.enums);
    if ((typed.item ?? typed.type) === 'enum' && !typed.enum) {
      const message = `${this.name} takes options of the enum ${spec.declared.of}, which this tree does not see.`;
      return this.refuse('missing-enum', message, 'Use the key set that declares it.');
    }
    if (!fitsType(value, typed)) return this.mustBe(describeType(typed), value);
    checkTreeValue(typed, value, this.place, this.compilation);
    return value;
  }

  private key(spec: KeySpec, name: unknown): Slot | typeof FAULTY {
    const { access, accepts, items, itemOf } = spec;
    if (typeof name !== 'string' || name === '') return this.mustBe("a key's name", name);
    const key = useKey(name, this.part.scope, this.place, this.compilation);
    if (access !== 'write') this.part.reads.add(key);
    if (access !== 'read') this.part.writes.add(key);
    const item = this.itemIn(itemOf);
    if (item === FAULTY) return FAULTY;
    if (!item && !accepts?.length) return key;
    const implied = item ?? accepts!.find((type) => !aboutType(type).needsOf);
    if (!key.type && implied) giveType(key, implied);
    const listed = items ? `list of ${items.join(' or ')}` : [...new Set(accepts)].join(' or ');
    const wanted = item ? typeLabel(item) : listed;
    if (!key.type) {
      const message = `${this.name} takes a key that is declared as ${wanted}, and "${name}" is not.`;
      return this.refuse('key-type', message, 'Add it to the blackboard.');
    }
    const fits = item ? areAlike(key as Typed, item) : isAccepted(key.type, accepts);
    if (fits && (!key.item || isAccepted(key.item, items))) return key;
    return this.refuse(
      'key-type',
      `Key "${name}" is ${typeLabel(key as Typed)}, but ${this.name} takes ${wanted}.`,
      'Choose another key, or change its type.',
    );
  }

  /** The type of the items of the list that an earlier parameter names. */
  private itemIn(param: string | undefined): Typed | typeof FAULTY | undefined {
    if (param === undefined) return undefined;
    const list = this.args[param];
    return list instanceof Slot && list.item ? itemTypeOf(list) : FAULTY;
  }

  private value(target: unknown, value: unknown): unknown {
    if (!(target instanceof Slot)) return FAULTY;
    if (!target.type)
      giveType(target, value === null ? 'entity' : (typeOfValue(value) ?? 'double'));
    const key = target as Slot & Typed;
    if (isBinding(value) && isNumberType(key.type)) return this.key(BOUND_KEY, value.key);
    if (fitsType(value, key)) {
      checkTreeValue(key, value, this.place, this.compilation);
      return value;
    }
    const wanted = describeType(key);
    return this.mustBe(`${wanted}, as key "${key.name}" is ${typeLabel(key)}`, value, wanted);
  }

  private expression({ of, itemOf, perItem, draws }: ExpressionSpec, source: unknown): unknown {
    if (typeof source !== 'string') return this.mustBe('text', source);
    const given = this.itemIn(itemOf);
    const item = this.itemIn(perItem);
    const target = given ?? (of === undefined ? undefined : this.args[of]);
    if (target === FAULTY || item === FAULTY) return FAULTY;
    const { part, place, compilation } = this;
    const key = (given ? new Slot('item', given as Typed) : target) as Slot | undefined;
    const allowed = { item, draws };
    return readExpression(source, key, part, part.scope, place, compilation, allowed) ?? FAULTY;
  }

  private scores({ perItem }: Pick<ExpressionSpec, 'perItem'>, written: unknown): unknown {
    const { part, compilation } = this;
    const item = this.itemIn(perItem);
    if (item === FAULTY) return FAULTY;
    const compile = (source: string, target: Slot, place: Place) =>
      readExpression(source, target, part, part.scope, place, compilation, { item });
    return readScores(written, this.place, compilation.report, compile) ?? FAULTY;
  }

  private file(kind: 'tree' | 'script', written: unknown): unknown {
    if (typeof written !== 'string') return this.mustBe('a path', written);
    const path = normalisePath(written);
    if (path === undefined) {
      return this.refuse(
        'outside-project',
        `"${written}" lies outside the project.`,
        'Move the file into the project, and give its path from the project folder.',
      );
    }
    const found = this.compilation.sources[kind](path);
    if (typeof found === 'string') this.part.script = { path, source: found };
    if (found !== undefined) return path;
    return this.refuse(
      `missing-${kind}`,
      `The ${kind} "${path}" is missing or cannot be read.`,
      'Create it, or choose another. Paths start at the project folder.',
    );
  }

  private mustBe(wanted: string, value: unknown, short = wanted): typeof FAULTY {
    return this.refuse(
      'bad-param',
      `${this.name} must be ${wanted}, but it is ${shown(value)}.`,
      `Make it ${short}.`,
    );
  }

  private refuse(code: string, message: string, remedy: string): typeof FAULTY {
    this.compilation.report.error(this.place, code, message, remedy);
    return FAULTY;
  }
}
