import { sameValue } from '../../document/same-value';
import { heldKey } from '../../engine/inspect';
import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import type { NodeInfo, Template } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import { holds } from '../../expression/evaluate';
import { briefType, type Typed } from '../../expression/values';
import { linkExpression } from '../../linker/args';
import type { FeedBreakpoint, FeedMessage, KeyTypes, NodeTrigger } from '../wire/messages';
import { agentName, type FeedHost } from './host';
import type { Numbers } from './numbers';

const TRIGGERS = { success: 'success', failure: 'failure', aborted: 'abort' } as const;

function triggerOf(event: Happening): [NodeTrigger, NodeInfo] | undefined {
  if (event.event === 'enter' || event.event === 'service') return ['enter', event.node];
  if (event.event === 'refuse') return ['failure', event.node];
  return event.event === 'exit' ? [TRIGGERS[event.status], event.node] : undefined;
}

/** Tells, as an event happens, whether a breakpoint asks to stop at it. */
export class Breakpoints {
  private all: readonly FeedBreakpoint[] = [];
  /** For each template: the breakpoints that its agents could hit. */
  private byTemplate = new WeakMap<Template, readonly FeedBreakpoint[]>();
  private readonly askedFor = new Set<string>();

  constructor(
    private readonly host: FeedHost,
    private readonly numbers: Numbers,
    private readonly tell: (message: FeedMessage) => void,
  ) {}

  get any(): boolean {
    return this.all.length > 0;
  }

  set(breakpoints: readonly FeedBreakpoint[]): void {
    this.all = breakpoints;
    this.byTemplate = new WeakMap();
    this.askedFor.clear();
  }

  /** Whether the run's current agent could hit any. If not, its events need not even be made. */
  concern(run: Run): boolean {
    const { template } = run;
    if (!this.byTemplate.has(template)) {
      this.byTemplate.set(
        template,
        this.all.filter((it) => this.couldHit(it, template)),
      );
    }
    return this.byTemplate.get(template)!.some((it) => this.isFor(it, run));
  }

  /** The id of the first that this event hits. */
  test(run: Run, event: Happening): string | undefined {
    if (event.event === 'write') {
      const { key, role, by, byAgent } = event;
      return this.all.find(
        (it) =>
          it.on === 'change' &&
          role === 'key' &&
          (key === it.key || key.endsWith(`/${it.key}`)) &&
          this.applies(it, run, byAgent === run.id ? by : undefined),
      )?.id;
    }
    const [on, info] = triggerOf(event) ?? [];
    if (!info) return undefined;
    return this.all.find((it) => it.on === on && this.isOn(it, info) && this.applies(it, run, info))
      ?.id;
  }

  /** A script may make any key, and a dynamic subtree may bring any node. */
  private couldHit(it: FeedBreakpoint, { nodes }: Template): boolean {
    return it.on === 'change' || nodes.some(({ nests, info }) => nests || this.isOn(it, info));
  }

  private isOn(it: FeedBreakpoint, info: NodeInfo): boolean {
    if (it.on === 'change') return false;
    return this.numbers.withCalls(info).some(({ id, tree }) => id === it.node && tree === it.tree);
  }

  private isFor({ agent }: FeedBreakpoint, run: Run): boolean {
    return agent === undefined || agent === agentName(this.host, run);
  }

  private applies(it: FeedBreakpoint, run: Run, node: NodeInfo | undefined): boolean {
    if (!this.isFor(it, run)) return false;
    if (!it.condition) return true;
    const aliases = node && this.numbers.nodeOf(node).aliases;
    const slots = it.condition.keys.map(({ name, role }) =>
      heldKey(run, (role === 'key' && aliases?.get(name)?.name) || name, role),
    );
    const types = slots.map((slot) => (slot ? briefType(slot as Typed) : null));
    const form = this.formOf(it, types) ?? this.askFor(it, types);
    if (!form?.expression) return false;
    return holds(linkExpression(form.expression, { at: (key) => slots[key] as Slot }), run);
  }

  private formOf({ condition }: FeedBreakpoint, types: KeyTypes) {
    return condition?.forms.find((form) =>
      form.types.every((type, i) => sameValue(type, types[i])),
    );
  }

  /**
   * Asks the debugger to compile a condition for these key types. One in the same process answers
   * at once. With any other, this one event goes untested.
   */
  private askFor(it: FeedBreakpoint, types: KeyTypes) {
    const request = JSON.stringify([types, it.id]);
    if (!this.askedFor.has(request)) {
      this.askedFor.add(request);
      this.tell({ type: 'untested', breakpoint: it.id, types });
    }
    const answered = this.all.find(({ id }) => id === it.id);
    return answered && this.formOf(answered, types);
  }
}
