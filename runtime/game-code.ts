import type { TreeSource } from './engine/api';
import type { Edition } from './engine/edition';
import type { TreePath } from './engine/names';
import type { NodeCode, ParamsOf, TypeIn } from './node-code';
import { BUILT_IN_TYPES } from './nodes/built-in';
import { checkCode } from './nodes/custom';
import type { Action, AsyncAction, Condition, GameCode, Service } from './nodes/custom';
import type { NodeParams, NodeState } from './nodes/custom';
import { awaiting } from './nodes/game/async';
import type { Plugin } from './nodes/plugin';
import { isReserved } from './nodes/reserved';

type None = Record<never, never>;
// By their own keys, since an interface does not fit an index signature.
type Numbers<State> = Record<keyof State, NodeState[string]>;
type Plain<Params> = Record<keyof Params, NodeParams[string]>;

/** The game's code for its own node types, which a `Library` and a `Pack` take in the same way. */
export abstract class GameCodeRegistry implements TreeSource {
  abstract readonly scripts: ReadonlyMap<string, string>;
  /** @internal */
  readonly handedOut = new Set<string>();
  /** @internal */
  readonly code = new Map<string, GameCode>();
  /** @internal */
  readonly plugins: Plugin[] = [];

  /** Gives the task of this type its code. */
  action<
    State extends Numbers<State> = None,
    Params extends Plain<Params> = NodeParams,
    Own = unknown,
    Type extends TypeIn<'actions'> = TypeIn<'actions'>,
  >(
    type: Type,
    code:
      | Action<State, ParamsOf<'actions', Type, Params>, Own>
      | Action<None, ParamsOf<'actions', Type, Params>>['tick'],
  ): this {
    return this.register(type, 'task', withMethod(type, 'tick', code));
  }

  /** Gives the task of this type code that awaits. */
  asyncAction<
    Params extends Plain<Params> = NodeParams,
    Type extends TypeIn<'actions'> = TypeIn<'actions'>,
  >(
    type: Type,
    code:
      | AsyncAction<ParamsOf<'actions', Type, Params>>
      | AsyncAction<ParamsOf<'actions', Type, Params>>['run'],
  ): this {
    return this.register(type, 'task', awaiting(withMethod(type, 'run', code) as AsyncAction));
  }

  condition<
    State extends Numbers<State> = None,
    Params extends Plain<Params> = NodeParams,
    Type extends TypeIn<'conditions'> = TypeIn<'conditions'>,
  >(
    type: Type,
    code:
      | Condition<State, ParamsOf<'conditions', Type, Params>>
      | Condition<None, ParamsOf<'conditions', Type, Params>>['test'],
  ): this {
    return this.register(type, 'condition', withMethod(type, 'test', code));
  }

  service<
    State extends Numbers<State> = None,
    Params extends Plain<Params> = NodeParams,
    Type extends TypeIn<'services'> = TypeIn<'services'>,
  >(
    type: Type,
    code:
      | Service<State, ParamsOf<'services', Type, Params>>
      | Service<None, ParamsOf<'services', Type, Params>>['run'],
  ): this {
    return this.register(type, 'service', withMethod(type, 'run', code));
  }

  /** Registers many types at once. With a project's types, leaving out one that a tree needs does not compile. */
  provide<Tree extends TreePath = TreePath>(code: NodeCode<Tree>): this {
    const { actions = {}, conditions = {}, services = {}, ...others } = code as NodeCode;
    for (const name in others)
      throw new TypeError(`Put "${name}" under actions, conditions or services.`);
    for (const [type, it] of Object.entries(actions)) {
      if ((it as AsyncAction | undefined)?.run) this.asyncAction(type, it as AsyncAction);
      else this.action(type, it as Action);
    }
    for (const [type, it] of Object.entries(conditions)) this.condition(type, it as Condition);
    for (const [type, it] of Object.entries(services)) this.service(type, it as Service);
    return this;
  }

  use(plugin: Plugin): this {
    this.plugins.push(plugin);
    return this.changed();
  }

  /** @internal */
  abstract edition(): Edition;

  /** @internal */
  protected abstract changed(): this;

  /** @internal */
  protected takeCodeOf(other: TreeSource): void {
    if (!(other instanceof GameCodeRegistry)) {
      throw new TypeError('A pack can take its code only from a Library or another Pack.');
    }
    for (const [type, game] of other.code) this.code.set(type, game);
    for (const path of other.handedOut) this.handedOut.add(path);
    this.plugins.push(...other.plugins);
  }

  private register(type: string, kind: GameCode['kind'], code: object): this {
    if (isReserved(type) && BUILT_IN_TYPES.some((each) => each.type === type)) {
      throw new TypeError(`"${type}" is a built-in node type. Give yours another name.`);
    }
    const game = { kind, code } as GameCode;
    checkCode(type, game);
    this.code.set(type, game);
    return this.changed();
  }
}

/** The code as an object, whether it was given so or as its one function. */
function withMethod(type: string, method: string, given: object): object {
  const code = typeof given === 'function' ? { [method]: given } : given;
  if (typeof (code as Record<string, unknown> | undefined)?.[method] === 'function') return code;
  throw new TypeError(`The code for "${type}" must be a function, or have a ${method} function.`);
}
