import type { Slot } from '../engine/key-table';
import type { Run } from '../engine/run';
import type { NodeInfo } from '../engine/template';
import type { TraceEvent } from '../engine/trace';
import { compileExpression } from '../expression/compile';
import { holds } from '../expression/evaluate';
import type { Expression } from '../expression/program';
import { ExpressionError } from '../expression/tokens';
import type { Atlas } from './atlas';
import type { Breakpoint, BreakpointState, NodeTrigger } from './protocol';
import type { Target } from './target';

const TRIGGERS = { success: 'success', failure: 'failure', aborted: 'abort' } as const;

function triggerOf(event: TraceEvent): [NodeTrigger, NodeInfo] | undefined {
  if (event.event === 'enter' || event.event === 'service') return ['enter', event.node];
  if (event.event === 'refuse') return ['failure', event.node];
  return event.event === 'exit' ? [TRIGGERS[event.status], event.node] : undefined;
}

/** Tells, as an event happens, whether a breakpoint asks to stop at it. */
export class Breakpoints {
  private armed: readonly Breakpoint[] = [];
  private readonly hits = new Map<string, number>();
  private readonly faults = new Map<string, string>();
  /** By the names that were in scope, then by the condition's text. */
  private readonly compiled = new WeakMap<object, Map<string, Expression>>();

  constructor(
    private readonly target: Pick<Target<unknown>, 'world' | 'nameOf'>,
    private readonly atlas: Atlas,
  ) {}

  get any(): boolean {
    return this.armed.length > 0;
  }

  get states(): Record<string, BreakpointState> {
    const ids = [...this.hits.keys(), ...this.faults.keys()];
    return Object.fromEntries(
      ids.map((id) => [id, { hits: this.hits.get(id) ?? 0, fault: this.faults.get(id) }]),
    );
  }

  set(breakpoints: readonly Breakpoint[]): void {
    this.armed = breakpoints.filter((breakpoint) => !breakpoint.disabled);
    this.faults.clear();
  }

  countHit(id: string): void {
    this.hits.set(id, (this.hits.get(id) ?? 0) + 1);
  }

  test(event: TraceEvent): Breakpoint | undefined {
    if (event.event === 'write') {
      const { key, role, by } = event;
      return this.armed.find(
        (it) =>
          it.on === 'change' &&
          role === 'key' &&
          (key === it.key || key.endsWith(`/${it.key}`)) &&
          this.applies(it, event.agent, event.byAgent === event.agent ? by : undefined),
      );
    }
    const [on, info] = triggerOf(event) ?? [];
    if (!info) return undefined;
    const nodes = [info, ...this.atlas.callsHeadedBy(info)];
    return this.armed.find((it) => {
      if (it.on === 'change' || it.on !== on) return false;
      const meant = nodes.some(({ id, tree }) => id === it.node && tree === it.tree);
      return meant && this.applies(it, event.agent, info);
    });
  }

  private applies({ id, agent: name, condition }: Breakpoint, agent: number, node?: NodeInfo) {
    return this.target.world.visit(agent, (run) => {
      if (name !== undefined && name !== this.target.nameOf(run.entity)) return false;
      if (!condition?.trim()) return true;
      try {
        const passes = holds(this.compile(condition, run, node), run);
        this.faults.delete(id);
        return passes;
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        this.faults.set(id, error.message);
        return false;
      }
    });
  }

  private compile(text: string, run: Run, node: NodeInfo | undefined): Expression {
    const aliases = node && this.atlas.nodeOf(node)?.aliases;
    const { table } = run.template;
    const known = this.compiled.get(aliases ?? table) ?? new Map<string, Expression>();
    const kept = known.get(text);
    if (kept) return kept;

    let sameForAll = true;
    const held = (slot: Slot | undefined) => {
      sameForAll &&= slot?.tagAt === -1;
      return slot && run.typed(slot);
    };
    const key = (name: string) => {
      const slot = held(aliases?.get(name) ?? table.find(name)) ?? run.made?.find(run, name);
      if (slot) return slot;
      const span = { start: 0, end: text.length };
      throw new ExpressionError(`The agent has no key "${name}".`, 'Check its spelling.', span);
    };
    const timestamp = (name: string) => held(table.find(name, 'timestamp'));
    const expression = compileExpression(text, { key, timestamp }, 'bool');
    if (sameForAll) this.compiled.set(aliases ?? table, known.set(text, expression));
    return expression;
  }
}
