import { attachedNodes, type Params, type TreeNode } from '../../document/tree';
import type { Problem } from '../../document/problem';
import type { KeyType, Value } from '../../expression/values';
import {
  foldLogic,
  Inexpressible,
  keysIn,
  named,
  ofValue,
  parseLogic,
  testOf,
  type Logic,
} from '../shared/logic';
import {
  below,
  isTest,
  nodesIn,
  TEST_PARAMS,
  type Branch,
  type TreeWriter,
} from '../shared/tree-writer';
import {
  fitted,
  isInteger,
  mayDivideByZero,
  refuseVectors,
  roundedKey,
  withExactComparisons,
} from './arithmetic';
import { KeyPlan, type SeenKey } from './key-plan';
import { printScript } from './scripts';

const PLAINLY =
  'Use keys, numbers, text, comparisons and arithmetic, or a condition node of your own.';

type Place = TreeNode | Problem['path'];

/** A node that had scripts after it, or any node with none. */
export interface Scripted {
  readonly inner: Branch;
  readonly code: string;
  /** The nodes that the script stands for. */
  readonly nodes: readonly TreeNode[];
}

/** Writes expressions, and knows again the groups of nodes that scripts became. */
export class ScriptWriter {
  /** Format 3 has no scripts. */
  readonly isOld: boolean;
  readonly plan: KeyPlan;
  readonly keys: ReadonlyMap<string, SeenKey>;
  /** Whether this tree runs as a subtree of the one that is being exported. */
  readonly isCalled: boolean;
  /** The float keys whose rounding has been warned of. */
  private readonly rounded = new Set<string>();
  private madeWhole: ReadonlySet<unknown> | undefined;

  constructor(private readonly w: TreeWriter) {
    this.isOld = w.mark(w.main, 'version') === '3';
    this.plan = KeyPlan.of(w.project);
    this.keys = this.plan.keysOf(w.document);
    this.isCalled = this.plan.givenTo(w.main).has(w.document);
  }

  readonly typeOf = (key: string): KeyType | undefined =>
    this.w.keys.get(key)?.type ??
    this.keys.get(key)?.type ??
    this.plan.keysOf(this.w.main).get(key)?.type;

  /** Whether a script may read this key. An imported key is taken to be read. */
  isRead(key: string): boolean {
    return !!this.keys.get(key)?.reader || this.w.mark(this.w.keys.get(key), 'quirk') !== undefined;
  }

  readonly spell = (key: string): string => {
    const declared = this.w.keys.get(key);
    return this.w.mark(declared) === 'root' && !declared!.local ? `@${key}` : key;
  };

  readonly braced = (key: string): string => `{${this.spell(key)}}`;

  /** A key or a literal, as a port takes it. */
  port(logic: Logic | undefined): string | undefined {
    if (logic?.op === 'name') return this.braced(logic.name);
    if (logic?.op === 'value') return String(logic.value);
    return logic?.op === 'vec2' || logic?.op === 'vec3'
      ? logic.args.map((arg) => this.port(arg)).join(';')
      : undefined;
  }

  /** What a condition, Check or Wait Until tests. */
  logic(node: TreeNode, ...usable: string[]): Logic | undefined {
    const params = this.w.params(node, ...TEST_PARAMS, 'continuous', ...usable);
    return this.w.saying(node, PLAINLY, () =>
      isTest(node) ? testOf(node.type, params) : parseLogic(params.expression),
    );
  }

  code(at: Place, logic: Logic | undefined): string {
    const remedy = this.isOld
      ? 'Use a continuous test that one key equals a value, or a condition node of your own.'
      : PLAINLY;
    const print = () => {
      if (this.isOld) throw new Inexpressible('format 3 has no scripts');
      return printScript(at && 'id' in at ? this.faithful(at, logic!) : logic!, this.spell);
    };
    return (logic && this.w.saying(at, remedy, print)) ?? '';
  }

  /** A node's expression in a form that the engine works out alike, with a warning where none is. */
  private faithful(node: TreeNode, logic: Logic): Logic {
    const { w, typeOf } = this;
    refuseVectors(logic, typeOf);
    const hasApostrophe = foldLogic<boolean>(
      logic,
      (part, inner) =>
        inner.includes(true) || (part.op === 'value' && `${part.value}`.includes("'")),
    );
    if (hasApostrophe && !w.cameAs(node, 'apostrophe'))
      throw new Inexpressible('text in a script cannot hold an apostrophe');
    if (mayDivideByZero(logic)) {
      const message = 'If this divides by 0, BehaviorTree.CPP may throw or decide differently.';
      w.differs(node, 'division', message, 'Make sure that it never does.');
    }
    const entity = logic.args && keysIn(logic).find((key) => typeOf(key) === 'entity');
    if (entity) {
      const message = `BehaviorTree.CPP throws unless the game keeps "${entity}" as a number or as text.`;
      w.warn(node, message, 'Compare entities in a condition node of your own.');
    }
    this.warnOfRounding(node, roundedKey(logic, typeOf));
    const exact = withExactComparisons(logic, typeOf);
    return exact === logic || w.cameAs(node, 'tolerance') ? logic : exact;
  }

  private warnOfRounding(node: TreeNode, key: string | undefined): void {
    if (key === undefined || this.rounded.has(key)) return;
    this.rounded.add(key);
    this.w.warn(
      node,
      `"${key}" is rounded to 32 bits here and not in BehaviorTree.CPP, so a close comparison may go the other way.`,
      'Make it a double.',
    );
  }

  /** Whether an imported script may make this key an integer, before any other value does. */
  private isMadeWhole(key: string): boolean {
    const { w } = this;
    this.madeWhole ??= new Set(
      [...attachedNodes(w.document)].flatMap((node) => {
        const { key, value } = node.type === 'SetKey' ? w.peek(node) : ({} as Params);
        return Number.isInteger(value) && w.cameAs(node, `${value}`) ? key : [];
      }),
    );
    return this.madeWhole.has(key) && this.keys.get(key)?.start === undefined;
  }

  /** The statement that writes a key. */
  statement(at: Place, key: string, logic: Logic | undefined): string {
    return `${this.code(at, named(key))} := ${this.value(at, key, logic)}`;
  }

  private value(at: Place, key: string, logic: Logic | undefined): string {
    const { w, typeOf } = this;
    const fit = logic && w.saying(at, PLAINLY, () => fitted(logic, typeOf(key), typeOf));
    if (!fit || !at || !('id' in at)) return this.code(at, fit);
    this.warnOfRounding(at, roundedKey(logic, typeOf, key));
    if (!isInteger(logic, typeOf) && this.isMadeWhole(key)) {
      const message = `If the imported script that first writes "${key}" gives it no decimal point, BehaviorTree.CPP throws on a fraction.`;
      w.differs(at, 'fraction', message, 'Give the key a starting value.');
    }
    const isImported = fit.op === 'real' && logic.op === 'value' && w.cameAs(at, `${logic.value}`);
    return this.code(at, isImported ? logic : fit);
  }

  assigned(node: TreeNode): Logic | undefined {
    const { value, expression } = this.w.params(node, 'key', 'value', 'expression');
    return this.w.saying(node, PLAINLY, () =>
      expression === undefined ? ofValue(value as Value) : parseLogic(expression),
    );
  }

  /** The children of a bare composite of this type that has the role, if one is asked for. */
  parts(branch: Branch | undefined, type: string, role?: string): Branch[] {
    const base = branch?.stack.length === 0 ? branch.base : undefined;
    const fits =
      base?.type === type &&
      (role === undefined || this.w.mark(base) === role) &&
      !base.services?.length;
    return fits ? this.w.under(branch!) : [];
  }

  /** Nothing for a branch that does more than set keys. */
  script(branch: Branch | undefined): string | undefined {
    const steps = this.parts(branch, 'Sequence', 'Script');
    const statements = (steps.length > 0 ? steps : [branch]).map((step) => {
      const found = this.assignment(step);
      return found && `${this.code(found.node, named(found.key))} := ${found.value}`;
    });
    return statements.every(Boolean) ? statements.join('; ') : undefined;
  }

  private assignment(
    branch: Branch | undefined,
  ): { node: TreeNode; key: string; value: string } | undefined {
    const node = branch?.stack.length === 0 ? branch.base : undefined;
    if (node?.type === 'SetKey' && !node.services?.length) {
      const key = String(node.params?.key);
      return { node, key, value: this.value(node, key, this.assigned(node)) };
    }
    const [first, second, third] = this.parts(branch, 'Selector', '?');
    const test = first?.stack[0];
    if (!test || !isTest(test) || third) return undefined;
    const [yes, no] = [below(first), second].map((it) => this.assignment(it));
    if (!yes || yes.key !== no?.key) return undefined;
    return {
      ...yes,
      value: `(${this.code(test, this.logic(test))}) ? (${yes.value}) : (${no.value})`,
    };
  }

  /** The node and script that `ScriptReader.after` joined, if they are still in that shape. */
  scripted(branch: Branch, attr: string, role = attr): Scripted | undefined {
    const pair = (of: Branch, type: string): Scripted | undefined => {
      const [inner, step, third] = this.parts(of, type, role);
      const isFailing = step?.stack[0]?.type === 'ForceFailure';
      const code =
        !step || third || isFailing !== (type === 'Selector')
          ? undefined
          : this.script(isFailing ? below(step) : step);
      return code === undefined
        ? undefined
        : { inner: inner!, code, nodes: [of.base!, ...nodesIn(step!)] };
    };
    const outer = pair(branch, attr === '_onSuccess' ? 'Sequence' : 'Selector');
    if (attr !== '_post' || !outer) return outer;
    const both = pair(outer.inner, 'Sequence');
    return both?.code === outer.code
      ? { ...both, nodes: [...outer.nodes, ...both.nodes] }
      : undefined;
  }
}
