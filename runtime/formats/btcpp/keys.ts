import type { KeyType } from '../../expression/values';
import { elementsIn, realAttrs, type Element } from '../shared/element';
import { attempt, constant, isComparison, keysIn, type Logic } from '../shared/logic';
import { typeByLook } from '../shared/values';
import { isWhole } from './fractions';
import { LIBRARY } from './library';
import { parseScript, parseTest, typeOfLogic, type Assignment } from './scripts';
import type { ForeignTree } from './trees';
import { isCommon, keyIn, nameOf, POST_SCRIPTS, PRE_CONDITIONS } from './words';

/** How far a use settles a key's type. Anything can be tested for truth, or be given text. */
const [TESTED, WRITTEN_AS_TEXT, COMPARED, ASSIGNED] = [1, 2, 3, 4];

export const CHECKED_TYPES: Readonly<Record<string, KeyType>> = {
  Int: 'double',
  Double: 'double',
  String: 'string',
  Bool: 'bool',
};

/** Keys that hold one value, or that are compared or copied, and so have one type. */
interface Family {
  joined?: Family;
  type?: KeyType;
  weight: number;
  /** Whether the source itself gives it a value, and whether any value may have a fraction. */
  isAssigned?: boolean;
  hasFraction?: boolean;
}

const head = (family: Family): Family => {
  let top = family;
  while (top.joined) top = top.joined;
  if (top !== family) family.joined = top;
  return top;
};

export const bareKey = (name: string) => name.replace(/^@/, '');

/** Those of an element's scripts that can be read. */
function scriptsOf(element: Element): { tests: Logic[]; assignments: Assignment[] } {
  const name = nameOf(element);
  const parsed = <T>(attrs: readonly string[], parse: (source: string) => T | T[]) =>
    attrs.flatMap((attr) => {
      const source = element.attrs.get(attr);
      return (source && attempt(() => parse(source))) || [];
    });
  const test = name === 'ScriptCondition' ? ['code'] : name === 'Precondition' ? ['if'] : [];
  return {
    tests: parsed([...PRE_CONDITIONS, ...test], parseTest),
    assignments: parsed(
      [...POST_SCRIPTS, '_onHalted', ...(name === 'Script' ? ['code'] : [])],
      parseScript,
    ),
  };
}

export function keysReadBy(element: Element): string[] {
  const { tests, assignments } = scriptsOf(element);
  return [...tests, ...assignments.map(({ value }) => value)].flatMap(keysIn);
}

/** In its scripts and its ports. */
export function keysNamedBy(element: Element): string[] {
  const ports = realAttrs(element).flatMap(([port, value]) => keyIn(value, port) ?? []);
  const written = scriptsOf(element).assignments.map(({ key }) => key);
  return [...ports, ...written, ...keysReadBy(element)].map(bareKey);
}

/** Their files declare no keys, so this finds each tree's keys and their types from their uses. */
export class KeySurvey {
  /** For each tree, by name without the `@` that marks one of the root's. */
  private readonly families = new Map<ForeignTree, Map<string, Family>>();
  private readonly rooted = new Map<ForeignTree, Set<string>>();
  private readonly roots = new Map<string, Family>();
  /** The names that a script writes or a port has, in any tree. */
  private readonly variables = new Set<string>();
  /** What is put in each key. With no value, it is whatever one of the game's nodes writes there. */
  private readonly writes: { tree: ForeignTree; key: string; value?: Logic }[] = [];

  constructor(
    trees: readonly ForeignTree[],
    private readonly portType: (node: string, port: string) => KeyType | undefined,
  ) {
    for (const tree of trees) {
      this.families.set(tree, new Map());
      this.rooted.set(tree, new Set());
    }
    for (const tree of trees)
      for (const element of elementsIn(tree.element)) this.survey(tree, element);
    const done = new Set<ForeignTree>();
    for (const tree of trees) this.share(tree, done);
    const called = new Set(
      trees.flatMap((tree) => [...tree.calls.values()].map((call) => call.callee)),
    );
    for (const tree of trees.filter((it) => !called.has(it))) {
      for (const [name, family] of this.families.get(tree)!)
        if (this.roots.has(name)) this.join(family, this.roots.get(name)!);
    }
    this.findFractions();
  }

  keysOf(tree: ForeignTree): string[] {
    return [...this.families.get(tree)!.keys()];
  }

  isRooted(tree: ForeignTree, key: string): boolean {
    return this.rooted.get(tree)!.has(key);
  }

  /** A game registers its enums in code, so all that tells one from a key is how it is spelt and used. */
  isEnum(tree: ForeignTree, name: string): boolean {
    const isConstant = /^[A-Z][A-Z\d_]+$/.test(name) && !this.variables.has(name);
    return isConstant && !this.isRooted(tree, name) && this.typeOf(tree, name) !== 'bool';
  }

  /** A key that only the game writes may hold any number. */
  isWhole(tree: ForeignTree, name: string): boolean {
    const { isAssigned, hasFraction } = head(this.family(tree, name));
    return this.isEnum(tree, name) || (isAssigned === true && !hasFraction);
  }

  private findFractions(): void {
    const readers = new Map<Family, typeof this.writes>();
    for (const write of this.writes) {
      head(this.family(write.tree, write.key)).isAssigned = true;
      for (const name of write.value ? keysIn(write.value) : []) {
        const read = head(this.family(write.tree, name));
        if (!readers.get(read)?.push(write)) readers.set(read, [write]);
      }
    }
    const waiting = [...this.writes];
    for (const { tree, key, value } of waiting) {
      const family = head(this.family(tree, key));
      if (family.hasFraction || (value && isWhole(value, (it) => this.isWhole(tree, it)))) continue;
      family.hasFraction = true;
      for (const write of readers.get(family) ?? []) waiting.push(write);
    }
  }

  /** Text is what a port takes when nothing says more. */
  typeOf(tree: ForeignTree, name: string): KeyType {
    return head(this.family(tree, name)).type ?? 'string';
  }

  private family(tree: ForeignTree, name: string): Family {
    const [own, key] = [this.families.get(tree)!, bareKey(name)];
    if (!own.has(key)) own.set(key, { weight: 0 });
    if (key !== name) {
      this.rooted.get(tree)!.add(key);
      if (!this.roots.has(key)) this.roots.set(key, own.get(key)!);
      this.join(own.get(key)!, this.roots.get(key)!);
    }
    return own.get(key)!;
  }

  private join(a: Family, b: Family): void {
    const [strong, weak] = [head(a), head(b)].sort((x, y) => y.weight - x.weight);
    if (strong !== weak) weak!.joined = strong;
  }

  private hint(tree: ForeignTree, name: string, type: KeyType | undefined, weight: number): void {
    const family = head(this.family(tree, name));
    if (type && weight > family.weight) Object.assign(family, { type, weight });
  }

  /** A caller has the keys that it shares, so that they can be private to it in turn. */
  private share(tree: ForeignTree, done: Set<ForeignTree>): void {
    if (done.has(tree)) return;
    done.add(tree);
    for (const { callee, keys, values, shares } of tree.calls.values()) {
      if (!callee) continue;
      this.share(callee, done);
      for (const [key, family] of shares ? this.families.get(callee)! : []) {
        const isApart =
          keys.has(key) || values.has(key) || key.startsWith('_') || this.isRooted(callee, key);
        if (!isApart) this.join(family, this.family(tree, key));
      }
    }
  }

  private survey(tree: ForeignTree, element: Element): void {
    const name = nameOf(element);
    const get = (attr: string) => element.attrs.get(attr);
    const call = tree.calls.get(element);
    for (const [port, key] of call?.keys ?? []) {
      const own = this.family(tree, key);
      if (call!.callee) this.join(own, this.family(call!.callee, port));
    }
    for (const [port, text] of call?.callee ? call.values : []) {
      this.hint(call!.callee!, port, typeByLook(text), WRITTEN_AS_TEXT);
      this.writes.push({ tree: call!.callee!, key: port, value: constant(text) });
    }

    const { tests, assignments } = scriptsOf(element);
    for (const test of tests) this.logic(tree, test, 'bool', TESTED);
    for (const { key, value } of assignments) {
      this.variables.add(key);
      this.writes.push({ tree, key, value });
      this.pair(tree, { op: 'name', name: key }, value, ASSIGNED);
    }

    const ports = realAttrs(element).filter(([port]) => !call && !isCommon(element, port));
    const checked =
      CHECKED_TYPES[/^BlackboardCheck(Int|Double|String|Bool)$/.exec(name)?.[1] ?? ''];
    for (const [port, value] of ports) {
      const key = keyIn(value, port);
      if (key && !LIBRARY.test(name)) this.writes.push({ tree, key });
      if (key)
        this.hint(
          tree,
          key,
          /^num_(cycles|attempts)$/.test(port) ? 'double' : (checked ?? this.portType(name, port)),
          COMPARED,
        );
    }
    const [subject, ...others] =
      name === 'SetBlackboard'
        ? [keyIn(get('output_key'), 'output_key') ?? get('output_key'), get('value') ?? '']
        : /^Switch[2-6]$/.test(name)
          ? [
              keyIn(get('variable'), 'variable'),
              ...ports.flatMap(([port, value]) => (port.startsWith('case_') ? value : [])),
            ]
          : [name === 'UnsetBlackboard' ? (keyIn(get('key'), 'key') ?? get('key')) : undefined];
    if (subject) this.family(tree, subject);
    for (const [port, value] of realAttrs(element)) this.variables.add(keyIn(value, port) ?? '');
    for (const key of [subject ?? '', ...(call?.keys ?? []), ...(call?.values.keys() ?? [])].flat())
      this.variables.add(key);
    for (const text of subject ? others : []) {
      const key = keyIn(text, 'value');
      const look = typeByLook(text!);
      if (!key && name === 'SetBlackboard')
        this.writes.push({ tree, key: subject!, value: constant(text!) });
      if (key) this.join(this.family(tree, subject!), this.family(tree, key));
      // One value that is plain text makes text of those that look like numbers.
      else this.hint(tree, subject!, look, WRITTEN_AS_TEXT + (look === 'string' ? 0.5 : 0));
    }
  }

  private logic(
    tree: ForeignTree,
    logic: Logic,
    wanted: KeyType | undefined,
    weight: number,
  ): void {
    if (logic.op === 'name') return this.hint(tree, logic.name, wanted, weight);
    if (logic.op === 'value') return;
    const [first, second] = logic.args;
    if (logic.op === '==' || logic.op === '!=') return this.pair(tree, first!, second!, COMPARED);
    logic.args.forEach((arg, index) => {
      if (logic.op === '?')
        return index === 0
          ? this.logic(tree, arg, 'bool', TESTED)
          : this.logic(tree, arg, wanted, weight);
      const type = isComparison(logic.op) ? 'double' : typeOfLogic(logic, () => undefined);
      this.logic(tree, arg, type, type === 'double' ? COMPARED : TESTED);
    });
  }

  private pair(tree: ForeignTree, left: Logic, right: Logic, weight: number): void {
    if (left.op === 'name' && right.op === 'name') {
      const [a, b] = [left, right].flatMap(keysIn).map((name) => this.family(tree, name));
      return this.join(a!, b!);
    }
    this.logic(
      tree,
      left,
      typeOfLogic(right, () => undefined),
      weight,
    );
    this.logic(
      tree,
      right,
      typeOfLogic(left, () => undefined),
      weight,
    );
  }
}
