import { isDecoratorKind, type NodeKind } from '../document/signature';
import { nearMiss } from '../document/spelling';
import type { TreeNode } from '../document/tree';
import type { Slot } from '../engine/key-table';
import type { NodeInfo } from '../engine/template';
import type { Expression } from '../expression/program';
import type { NodeType, Odds } from '../nodes/node-type';
import type { Compilation } from './compilation';
import { within, type Place } from './report';
import type { Scope } from './scope';

/** One node of a file, in one call of that file. */
export interface Part {
  readonly source: TreeNode;
  /** Missing for one that cannot work, which compiles to a task that fails. */
  readonly type: NodeType | undefined;
  readonly scope: Scope;
  readonly info: NodeInfo;
  // Filled in when its parameters are resolved.
  readonly reads: Set<Slot>;
  readonly writes: Set<Slot>;
  /** The one that it runs, named by a parameter or by its type. */
  script?: { readonly path: string; readonly source: string };
  /** A cooldown's start time. */
  timer?: Slot;
  /** A token's tag. */
  token?: Slot;
  /** Whether it reads time or positions. */
  seesWorld: boolean;
  args: Readonly<Record<string, unknown>>;
}

/** A composite or task with all that is stacked on it, however that was drawn and wherever it is filed. */
export interface Branch {
  /** The parent's direct child, which gives a state its id. */
  readonly head: { readonly source: TreeNode; readonly scope: Scope };
  /** `head`, and the nodes of its file that it stands over. */
  readonly cards: readonly TreeNode[];
  /** Filled in when it is resolved. */
  readonly odds: Odds<Expression>;
  /** It is drawn as a task, if only as a call of a subtree. */
  readonly isTask: boolean;
  /** Outermost first. */
  readonly stack: readonly Part[];
  readonly base: Part;
  readonly services: readonly Part[];
  readonly children: readonly Branch[];
}

export function placeOf({ source, scope }: Branch['head']): Place {
  return { file: scope.file, node: source };
}

export function partsOf({ stack, base, services }: Branch): Part[] {
  return [...stack, base, ...services];
}

/** The branch and all under it, in pre-order. */
export function branchesIn(top: Branch, found: Branch[] = []): Branch[] {
  found.push(top);
  for (const child of top.children) branchesIn(child, found);
  return found;
}

/** `kinds` are those that may stand where the node does. */
export function partOf(
  source: TreeNode,
  scope: Scope,
  kinds: readonly NodeKind[],
  compilation: Compilation,
): Part {
  const type = typeAt({ source, scope }, kinds, compilation);
  const { id, name } = source;
  const kind = type?.kind ?? 'task';
  const info = { tree: scope.file, id, type: source.type, kind, name, via: scope.via };
  return {
    source,
    type,
    scope,
    info,
    reads: new Set(),
    writes: new Set(),
    seesWorld: false,
    args: {},
  };
}

function typeAt(
  head: Branch['head'],
  kinds: readonly NodeKind[],
  { types, report }: Compilation,
): NodeType | undefined {
  const [place, name] = [placeOf(head), head.source.type];
  const type = types.get(name);
  if (type && kinds.includes(type.kind)) return type;
  if (type) {
    const { kind } = type;
    const home =
      kind === 'service' ? 'services' : isDecoratorKind(kind) ? 'decorators' : 'children';
    const message = `${name} is a ${kind}, and does not belong here.`;
    report.error(place, 'misplaced-node', message, `Move it to a node's ${home}.`);
  } else {
    const meant = nearMiss(name, [...types.keys()]);
    const remedy = meant
      ? `Did you mean ${meant}?`
      : 'Change its type, or define that type in a *.nodes.json file.';
    report.error(within(place, 'type'), 'unknown-type', `There is no node type "${name}".`, remedy);
  }
  return undefined;
}
