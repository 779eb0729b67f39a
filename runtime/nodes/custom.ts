import {
  isBinding,
  type NodeSignature,
  type ParamSpec,
  type ParamSpecs,
} from '../document/signature';
import type { Agent } from '../engine/api';
import { Amount, type Ending, type Hook, type Status } from '../engine/behaviour';
import { Slot } from '../engine/key-table';
import type { Run } from '../engine/run';
import { typeOfValue } from '../expression/values';
import type { CheckSite, NodeType, Site } from './node-type';
import { sharedParams } from './shared-params';

/** An agent's own numbers for one node. They live in its block, so checkpoints hold them. */
export type NodeState = Record<string, number>;

export type NodeParams = Record<string, number | boolean | string | readonly number[]>;

/** The node that game code is called for. Do not keep it, or its members, past the call. */
export interface NodeContext<State = NodeState, Params = NodeParams> {
  readonly state: State;
  /** A bound number gives its key's value, and a key port its key's name. */
  readonly params: Readonly<Params>;
}

interface Code<State, Params> {
  /** Starting values. An action's and a service's are restored on each entry; a condition's last. */
  readonly state?: State;
  /** Parameters with their defaults, for a type that no `*.nodes.json` file describes. */
  readonly params?: Params;
}

interface Lifetime<State, Params> extends Code<State, Params> {
  enter?(agent: Agent, node: NodeContext<State, Params>): void;
  /** Called exactly once for each entry. */
  exit?(agent: Agent, node: NodeContext<State, Params>, ending: Ending): void;
}

export interface Action<State = NodeState, Params = NodeParams> extends Lifetime<State, Params> {
  tick(agent: Agent, node: NodeContext<State, Params>): Status;
}

export interface Condition<State = NodeState, Params = NodeParams> extends Code<State, Params> {
  /** The keys whose changes it observes, beside those that its parameters name. */
  readonly reads?: readonly string[];
  test(agent: Agent, node: NodeContext<State, Params>): boolean;
}

export interface Service<State = NodeState, Params = NodeParams> extends Lifetime<State, Params> {
  run(agent: Agent, node: NodeContext<State, Params>): void;
}

export type GameCode =
  | { readonly kind: 'task'; readonly code: Action }
  | { readonly kind: 'condition'; readonly code: Condition }
  | { readonly kind: 'service'; readonly code: Service };

/** The signature of game code that no file describes. */
export function signatureFor(type: string, { kind, code }: GameCode): NodeSignature {
  const own = Object.entries(code.params ?? {}).map(([name, value]) => [name, specFor(value)]);
  return {
    type,
    kind,
    params: { ...(Object.fromEntries(own) as ParamSpecs), ...sharedParams(kind) },
  };
}

/** Refuses at once what would otherwise go wrong quietly in the middle of a game. */
export function checkCode(type: string, { kind, code }: GameCode): void {
  for (const [name, value] of Object.entries(code.state ?? {})) {
    if (typeof value === 'number') continue;
    const remedy = 'Keep anything else on the blackboard, or in a map by agent.id.';
    throw new TypeError(`The state "${name}" of "${type}" must be a number. ${remedy}`);
  }
  for (const [name, value] of Object.entries(code.params ?? {})) {
    const subject = `The parameter "${name}" of "${type}"`;
    if (Object.hasOwn(sharedParams(kind), name)) {
      throw new TypeError(`${subject} has a name that every ${kind} has already. Rename it.`);
    }
    if (typeOfValue(value) === undefined || value === null) {
      throw new TypeError(`${subject} needs a number, a boolean, text or a vector as its default.`);
    }
  }
}

function specFor(value: NodeParams[string]): ParamSpec {
  if (typeof value === 'number') return { type: 'number', default: value };
  if (typeof value === 'boolean') return { type: 'bool', default: value };
  if (typeof value === 'string') return { type: 'text', default: value };
  return { type: 'vector', size: value.length === 2 ? 2 : 3, default: value };
}

/**
 * A node type that runs the game's code. Whatever that throws fails the node, and no more. An `open`
 * one also passes on the parameters that its signature lacks.
 */
export function customType(
  { type, params }: NodeSignature,
  game: GameCode,
  open = false,
): NodeType {
  const build = (args: Record<string, unknown>, site: Site) => {
    const context = new Context(game.code.state ?? {}, args, site);
    if (game.kind === 'task') return action(game.code, context);
    if (game.kind === 'service') return service(game.code, context);
    return condition(game.code, context);
  };
  const check = (_args: unknown, site: CheckSite) => {
    if (game.kind === 'condition') for (const name of game.code.reads ?? []) site.reads(name);
  };
  return { type, kind: game.kind, params, takesAnyParams: open, check, build } as NodeType;
}

/** One for each node, pointed at an agent before each call. */
class Context implements NodeContext {
  readonly state: NodeState = {};
  readonly params: NodeParams = {};
  readonly bytes: number;
  private readonly starts: readonly number[];
  private run!: Run;
  private at = 0;

  constructor(state: NodeState, args: Record<string, unknown>, site: Site) {
    this.starts = Object.values(state);
    this.bytes = this.starts.length * 8;
    Object.keys(state).forEach((name, i) =>
      Object.defineProperty(this.state, name, {
        enumerable: true,
        get: () => this.run.heap.f64[(this.at >> 3) + i],
        set: (value: number) => void (this.run.heap.f64[(this.at >> 3) + i] = value),
      }),
    );
    for (const [name, arg] of Object.entries(args)) {
      const namesKeys = arg instanceof Slot || (Array.isArray(arg) && arg[0] instanceof Slot);
      const value = namesKeys ? site.keyName(name) : arg instanceof Amount ? arg.constant : arg;
      const bound = arg instanceof Amount && arg.key !== undefined;
      const access = bound ? { get: () => this.run.amount(arg) } : { value };
      Object.defineProperty(this.params, name, { enumerable: true, ...access });
    }
    // With nothing to say what they are, parameters arrive as the tree has them.
    for (const [name, value] of Object.entries(site.undeclared)) {
      const access = isBinding(value) ? { get: () => this.run.get(value.key) } : { value };
      Object.defineProperty(this.params, name, { enumerable: true, ...access });
    }
    // A property that the code made up would be shared by all agents.
    Object.preventExtensions(this.state);
    Object.preventExtensions(this.params);
  }

  of(run: Run, at: number): this {
    if (this.run !== run) this.run = run;
    this.at = at;
    return this;
  }

  reset(run: Run, at: number): void {
    for (let i = 0; i < this.starts.length; i++) run.heap.f64[(at >> 3) + i] = this.starts[i]!;
  }
}

function blame(run: Run, cause: unknown): 'failure' {
  const what = cause instanceof Error ? cause.message : 'a value that is no Error';
  run.fault({
    message: `${run.node!.info.type} threw: ${typeof cause === 'string' ? cause : what}`,
    cause,
  });
  return 'failure';
}

/** After the state comes a byte that says `enter` threw, where there is an `enter`. */
function lifetime(code: Lifetime<NodeState, NodeParams>, context: Context) {
  const enter: Hook = (run, at) => {
    context.reset(run, at);
    try {
      code.enter?.(run, context.of(run, at));
    } catch (cause) {
      blame(run, cause);
      run.heap.u8[at + context.bytes] = 1;
    }
  };
  const exit = (run: Run, at: number, _node: unknown, ending: Ending) => {
    try {
      code.exit!(run, context.of(run, at), ending);
    } catch (cause) {
      blame(run, cause);
    }
  };
  const bytes = context.bytes + (code.enter ? 1 : 0);
  const fields = { vars: code.state ?? {} };
  return {
    bytes,
    fields,
    enter: bytes > 0 ? enter : undefined,
    exit: code.exit ? exit : undefined,
  };
}

function action(code: Action, context: Context) {
  const enters = code.enter !== undefined;
  const tick: Hook<Status> = (run, at, node) => {
    if (enters && run.heap.u8[at + context.bytes] !== 0) return 'failure';
    try {
      const status: unknown = code.tick(run, context.of(run, at));
      if (status === 'running' || status === 'success' || status === 'failure') return status;
      const wanted = 'It must return "success", "failure" or "running".';
      run.fault({ message: `${node.info.type} returned ${String(status)}. ${wanted}` });
      return 'failure';
    } catch (cause) {
      return blame(run, cause);
    }
  };
  return { ...lifetime(code, context), tick };
}

function service(code: Service, context: Context) {
  const serve: Hook = (run, at) => {
    try {
      code.run(run, context.of(run, at));
    } catch (cause) {
      blame(run, cause);
    }
  };
  return { ...lifetime(code, context), run: serve };
}

/** After the state comes a byte that says it has its starting values. */
function condition(code: Condition, context: Context) {
  const test: Hook<boolean> = (run, at, node) => {
    if (context.bytes > 0 && run.heap.u8[at + context.bytes] === 0) {
      context.reset(run, at);
      run.heap.u8[at + context.bytes] = 1;
    }
    try {
      const answer: unknown = code.test(run, context.of(run, at));
      if (typeof answer === 'boolean') return answer;
      // These would pass whatever they mean.
      if (answer !== 'failure' && answer !== 'running' && !(answer instanceof Promise))
        return Boolean(answer);
      run.fault({
        message: `${node.info.type} returned ${String(answer)}. It must return true or false.`,
      });
    } catch (cause) {
      blame(run, cause);
    }
    // Refuses, whether or not it is inverted.
    return node.invert;
  };
  if (context.bytes === 0) return { test };
  return { lastingBytes: context.bytes + 1, lastingFields: { vars: code.state! }, test };
}
