import { packExpression } from '../../compiler/emit';
import { sameValue } from '../../document/same-value';
import type { Node, Template } from '../../engine/template';
import { compileExpression, type Names } from '../../expression/compile';
import { ExpressionError } from '../../expression/tokens';
import { namesIn } from '../../expression/uses';
import { briefType, typedOf, type Key, type Typed } from '../../expression/values';
import type { Breakpoint, BreakpointState } from '../protocol';
import type { FeedBreakpoint, FeedCommand, FeedCondition, KeyTypes } from '../wire/messages';

/** So many different sets of key types can one condition be compiled for. */
const MOST_FORMS = 64;

interface Condition extends FeedCondition {
  readonly source: string;
  readonly forms: FeedCondition['forms'][number][];
  /** Why the latest agent that asked for a form cannot be tested. */
  fault?: string;
}

/** The debugger's breakpoints. It compiles their conditions for the host, which tests them. */
export class BreakpointList {
  private armed: { readonly breakpoint: Breakpoint; readonly condition?: Condition }[] = [];
  private readonly hits = new Map<string, number>();
  private readonly templates: Template[] = [];

  constructor(private readonly send: (command: FeedCommand) => void) {}

  get states(): Record<string, BreakpointState> {
    const faults = new Map(
      this.armed.flatMap(({ breakpoint, condition }) =>
        condition?.fault ? [[breakpoint.id, condition.fault]] : [],
      ),
    );
    const ids = [...this.hits.keys(), ...faults.keys()];
    return Object.fromEntries(
      ids.map((id) => [id, { hits: this.hits.get(id) ?? 0, fault: faults.get(id) }]),
    );
  }

  set(breakpoints: readonly Breakpoint[]): void {
    this.armed = breakpoints
      .filter(({ disabled }) => !disabled)
      .map((breakpoint) => ({ breakpoint, condition: conditionOf(breakpoint.condition) }));
    for (const template of this.templates) this.prepareFor(template);
    this.sendAll();
  }

  /** A condition that is tested at all has no fault, whatever became of it before. */
  countHit(id: string): void {
    this.hits.set(id, (this.hits.get(id) ?? 0) + 1);
    const condition = this.conditionWith(id);
    if (condition) condition.fault = undefined;
  }

  addTemplate(template: Template): void {
    this.templates.push(template);
    if (this.prepareFor(template)) this.sendAll();
  }

  /** The host has met an agent whose keys have these types. */
  compileFor(id: string, types: KeyTypes): void {
    const condition = this.conditionWith(id);
    if (!condition || types.length !== condition.keys.length || !lacks(condition, types)) return;
    const { expression, fault } = compile(condition, types);
    condition.forms.push({ types, expression });
    condition.fault = fault;
    this.sendAll();
  }

  private conditionWith(id: string): Condition | undefined {
    return this.armed.find(({ breakpoint }) => breakpoint.id === id)?.condition;
  }

  /** Compiles for the keys that a tree declares, so that a host need not ask. Says whether any form is new. */
  private prepareFor({ nodes, table }: Template): boolean {
    let isNew = false;
    for (const { breakpoint: it, condition } of this.armed) {
      if (!condition) continue;
      const isMeant = ({ info }: Node) => it.on !== 'change' && info.id === it.node;
      for (const node of [undefined, ...nodes.filter(isMeant)]) {
        const types = condition.keys.map(({ name, role }) => {
          const alias = role === 'key' ? node?.aliases?.get(name) : undefined;
          const slot = alias ?? table.find(name, role);
          return slot?.type ? briefType(slot as Typed) : null;
        });
        const expression = lacks(condition, types) && compile(condition, types).expression;
        if (!expression) continue;
        condition.forms.push({ types, expression });
        isNew = true;
      }
    }
    return isNew;
  }

  private sendAll(): void {
    const breakpoints = this.armed.map(({ breakpoint, condition }): FeedBreakpoint => {
      const code = condition && { keys: condition.keys, forms: [...condition.forms] };
      return { ...breakpoint, condition: code };
    });
    this.send({ type: 'breakpoints', breakpoints });
  }
}

function conditionOf(source: string | undefined): Condition | undefined {
  if (!source?.trim()) return undefined;
  const named = namesIn(source).map(
    ({ name, of: role }) => [`${role} ${name}`, { name, role }] as const,
  );
  return { source, keys: [...new Map(named).values()], forms: [] };
}

function lacks({ forms }: Condition, types: KeyTypes): boolean {
  return forms.length < MOST_FORMS && !forms.some((form) => sameValue(form.types, types));
}

function compile({ source, keys }: Condition, types: KeyTypes) {
  const typed = keys.map(({ name }, i): Key => ({
    name,
    type: undefined,
    ...(types[i] && typedOf(types[i])),
  }));
  const find = (name: string, role: string) =>
    typed.find((key, i) => key.name === name && keys[i]!.role === role && key.type);
  function key(name: string): Key {
    const found = find(name, 'key');
    if (found) return found;
    const span = { start: 0, end: source.length };
    throw new ExpressionError(`The agent has no key "${name}".`, 'Check its spelling.', span);
  }
  try {
    const names: Names = {
      key,
      timestamp: (name) => find(name, 'timestamp'),
      // An option is only ever compared with a key of its enum.
      enum: (name) => typed.find((it) => it.enum?.name === name)?.enum,
    };
    const compiled = compileExpression(source, names, 'bool');
    return { expression: packExpression(compiled, (it) => typed.indexOf(it)) };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return { fault: error.message };
  }
}
