import type { NodeSignature, ParamSpec, ParamSpecs } from '../document/signature';
import type { Agent } from '../engine/api';
import type { Ending, Status } from '../engine/behaviour';
import type { IsTyped, KeyName } from '../engine/names';
import { typeOfValue } from '../expression/values';
import { gameCondition, gameService, gameTask } from './game/behaviours';
import { Calls } from './game/call';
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

export interface ActionContext<
  State = NodeState,
  Params = NodeParams,
  Own = unknown,
> extends NodeContext<State, Params> {
  /** What `makeOwn` gave for this entry. */
  readonly own: Own;
}

export interface ServiceContext<State = NodeState, Params = NodeParams> extends NodeContext<
  State,
  Params
> {
  /** The seconds since it last ran on this agent, or 0 as its node is entered. */
  readonly elapsed: number;
}

/** The platform's `AbortSignal`, for a game whose types have it. */
export type TaskSignal = typeof globalThis extends { AbortSignal: { prototype: infer Signal } }
  ? Signal
  : { readonly aborted: boolean };

/** One entry of a task. It may be kept, as may the agent that comes with it. */
export interface TaskEntry<Params = NodeParams> {
  readonly params: Readonly<Params>;
  /** Aborts if the task is cut short: by its tree, the game, the debugger, a load or a restore. */
  readonly signal: TaskSignal;
}

/** Where the project describes them, any text may stand for a key's name or an option. */
type Defaults<Params> = IsTyped extends true
  ? {
      readonly [Name in keyof Params]?: NonNullable<Params[Name]> extends string
        ? string
        : Params[Name];
    }
  : Params;

interface Code<State, Params> {
  /** Starting values. An action's and a service's are restored on each entry; a condition's last. */
  readonly state?: State;
  /** Parameters with their defaults, for a type that no `*.nodes.json` file describes. */
  readonly params?: Defaults<Params>;
}

interface Lifetime<Context> {
  enter?(agent: Agent, node: Context): void;
  /** Called exactly once for each entry, unless a load or a restore replaces the world. */
  exit?(agent: Agent, node: Context, ending: Ending): void;
}

export interface Action<State = NodeState, Params = NodeParams, Own = unknown>
  extends Code<State, Params>, Lifetime<ActionContext<State, Params, Own>> {
  /**
   * Called on each entry, ahead of `enter`, for an object that the task keeps until it exits. No save
   * or checkpoint holds that, so the task is entered again after a load or a restore.
   */
  makeOwn?(agent: Agent, entry: TaskEntry<Params>): Own;
  tick(agent: Agent, node: ActionContext<State, Params, Own>): Status;
}

export interface AsyncAction<Params = NodeParams> extends Pick<Code<never, Params>, 'params'> {
  /**
   * The task runs until the first step after the promise has settled. It succeeds unless that gives
   * "failure" or is rejected. Once the task has ended, `agent` does nothing.
   */
  run(agent: Agent, entry: TaskEntry<Params>): PromiseLike<'success' | 'failure' | void>;
}

export interface Condition<State = NodeState, Params = NodeParams> extends Code<State, Params> {
  /** The keys whose changes it observes, beside those that its parameters name. */
  readonly reads?: readonly KeyName[];
  test(agent: Agent, node: NodeContext<State, Params>): boolean;
}

export interface Service<State = NodeState, Params = NodeParams>
  extends Code<State, Params>, Lifetime<ServiceContext<State, Params>> {
  run(agent: Agent, node: ServiceContext<State, Params>): void;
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
    const remedy = 'Keep anything else on the blackboard, or in the object that makeOwn gives.';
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
    const calls = new Calls(game.code.state ?? {}, args, site);
    if (game.kind === 'task') return gameTask(game.code, calls);
    if (game.kind === 'service') return gameService(game.code, calls);
    return gameCondition(game.code, calls);
  };
  const check = (_args: unknown, site: CheckSite) => {
    if (game.kind === 'condition') for (const name of game.code.reads ?? []) site.reads(name);
  };
  return { type, kind: game.kind, params, takesAnyParams: open, check, build } as NodeType;
}
