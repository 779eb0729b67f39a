import type { NodeSignature, ParamSpecs } from '../document/signature';
import type { Params, TreeNode } from '../document/tree';
import type { Key } from '../expression/values';

/** Names from the Lucide icon set. The renderer holds a picture for each. */
// prettier-ignore
export const NODE_ICONS = [
  'list-checks', 'list-plus', 'list-minus', 'trophy',
  'arrow-right', 'split', 'refresh-cw', 'list-ordered', 'shuffle', 'git-fork', 'columns-3',
  'columns-2', 'workflow', 'key-round', 'equal', 'square-function', 'map-pin', 'cone', 'dices',
  'list-restart', 'scale', 'ticket', 'lock',
  'snowflake', 'arrow-up-down', 'circle-check', 'circle-x', 'timer', 'repeat', 'repeat-1', 'clock',
  'hourglass', 'circle-help', 'bell', 'flag', 'pause', 'pencil', 'eraser', 'send', 'radio',
  'scroll-text', 'network', 'file-code', 'eye', 'ear', 'footprints', 'route', 'rabbit', 'compass',
  'crosshair', 'rotate-cw', 'swords', 'volume-2', 'message-circle', 'megaphone', 'heart', 'puzzle',
  'grip', 'users',
] as const;

export type NodeIcon = (typeof NODE_ICONS)[number];

export type Outcome = 'success' | 'failure' | 'running';

/** What a branch might answer. An outcome that is false can never happen. */
export type Outcomes = Readonly<Record<Outcome, boolean>>;

/**
 * The words for a node type. Each node's file exports its guide apart from its behaviour, so that a
 * game's bundler drops it: keep a guide a plain literal, with no call or spread at its top level.
 */
export interface NodeGuide<P extends ParamSpecs = ParamSpecs> {
  readonly node: NodeSignature<P>;
  readonly title: string;
  /** A heading in the create menu, where the node's kind is too broad: "Arena", "Team". */
  readonly group?: string;
  readonly icon: NodeIcon;
  readonly help: string;
  /** Other names under which the create menu finds it. */
  readonly aliases?: readonly string[];
  /** Further entries in the create menu: this type with some parameters filled in. */
  readonly presets?: readonly { title: string; help: string; params: Params }[];
  /** The parameters that all conditions or all services share are described by `paramGuide`. */
  readonly params: { readonly [Name in keyof P]?: ParamGuide };
  /** One line for the card. Defaults are filled in, but any parameter may be missing or wrong. */
  summary?(params: Params): string;
  /** What a task can answer, for the warnings. Left out, nothing is assumed. */
  outcomes?(params: Params): readonly Outcome[];
  /** A task that, if it can run at all, never finishes in the step in which it enters. */
  readonly timed?: boolean;
  /** A condition whose answer can change with no key changing, such as one on positions. */
  readonly seesWorld?: boolean;
  /** Where a decorator's answers differ from its branch's. Left out, nothing is assumed. */
  prospect?(below: Outcomes, params: Params): Partial<Outcomes>;
  /** Whether a decorator enters its branch again after a failure. */
  retries?(params: Params): boolean;
  /** Whether a condition asks only if its key is set, and not what it holds. */
  asksIfSet?(params: Params): boolean;
  /** The expression that a condition tests, before `invert`, so that a debugger can tell when it would pass. */
  asExpression?(params: Params, keyOf: (name: string) => Key): string;
  /** Why a decorator aborts by its own rule, completing "Patrol was aborted because Time Limit ...". */
  readonly abortCause?: string;
  /** Why a task fails that has only one way to, as a clause to put after "because". */
  failsBecause?(params: Params): string;
}

export interface ParamGuide {
  readonly title: string;
  readonly help: string;
  readonly unit?: string;
  /** The least and the most that are often meant. A number outside them, other than 0, gets a warning. */
  readonly usual?: readonly [least: number, most: number];
  /** Titles for a choice's options. */
  readonly options?: Readonly<Record<string, string>>;
  /** False hides a parameter that the others make meaningless. */
  applies?(params: Params): boolean;
}

export type Guides = ReadonlyMap<string, NodeGuide>;

/** What a node is called wherever it is named to a designer. */
export function nodeLabel({ name, type }: TreeNode, guides: Guides): string {
  return name || guides.get(type)?.title || type;
}
