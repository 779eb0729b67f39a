// The types of a game's code, by the project's names where `espalier types` has given those.
import type { InProject, InTrees, IsTyped, TreePath } from './engine/names';
import type {
  Action,
  AsyncAction,
  Condition,
  NodeParams,
  NodeState,
  Service,
} from './nodes/custom';

type Group = 'actions' | 'conditions' | 'services';

/** The node types of one kind that may be given code. */
export type TypeIn<Kind extends Group> = IsTyped extends true
  ? keyof InProject<Kind> & string
  : string;

/** A type's parameters as the project describes them, or else as the code does. */
export type ParamsOf<Kind extends Group, Type, Own> = IsTyped extends true
  ? InProject<Kind>[Type & keyof InProject<Kind>]
  : Own;

interface CodeFor<Params> {
  actions: Action<NodeState, Params> | Action<NodeState, Params>['tick'] | AsyncAction<Params>;
  conditions: Condition<NodeState, Params> | Condition<NodeState, Params>['test'];
  services: Service<NodeState, Params> | Service<NodeState, Params>['run'];
}

type Table<Kind extends Group, Types extends string> = {
  readonly [Type in Types]: CodeFor<ParamsOf<Kind, Type, NodeParams>>[Kind];
};

type Needed<Kind extends Group, Tree> = IsTyped extends true
  ? TypeIn<Kind> & InTrees<Tree, 'needs'>
  : never;

type Member<Kind extends Group, Tree> = [Needed<Kind, Tree>] extends [never]
  ? { readonly [_ in Kind]?: Partial<Table<Kind, TypeIn<Kind>>> }
  : {
      readonly [_ in Kind]: Table<Kind, Needed<Kind, Tree>> &
        Partial<Table<Kind, Exclude<TypeIn<Kind>, Needed<Kind, Tree>>>>;
    };

/**
 * Code by node type, under `actions`, `conditions` and `services`. An action with `run` in place of
 * `tick` is asynchronous. With a project's types, it must hold all that these trees need.
 */
export type NodeCode<Tree extends TreePath = TreePath> = Member<'actions', Tree> &
  Member<'conditions', Tree> &
  Member<'services', Tree> & {
    /** Never set. It lets one entry of the package infer the trees from another's copy of this type. */
    readonly '~trees'?: (tree: Tree) => void;
  };
