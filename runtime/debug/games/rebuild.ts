import type { TeamNode, TeamParam } from '../../document/node-types';
import { defaultOf } from '../../document/signature';
import { sameValue } from '../../document/same-value';
import { emptyTree, type Params, type TreeDocument, type TreeNode } from '../../document/tree';
import type { Template } from '../../engine/template';
import type { Guides } from '../../nodes/guide';
import { OPERATIONS } from '../../nodes/operations';
import type { PackedBranch, PackedNode, PackedType } from '../../pack/format';
import type { Documents } from '../record/node-index';
import { unpackParams } from '../record/packed-params';

/**
 * Files to draw, for a tree that the editor has only as a pack: its own, and those of its subtrees. They have
 * the pack's nodes under the same ids, and no layout, comments or declarations.
 */
export function rebuildDocuments({ packed: tree, gameTypes }: Template, guides: Guides): Documents {
  const documents = new Map<string, TreeDocument>();

  function paramsOf(node: PackedNode): Params {
    const specs = (node.op ? OPERATIONS.get(node.op) : gameTypes.get(node.type))?.params ?? {};
    const given = Object.entries(unpackParams(tree, node, specs));
    // A team's type may have defaults of its own.
    if (node.op !== node.type) return Object.fromEntries(given);
    return Object.fromEntries(
      given.filter(([name, it]) => !sameValue(it, defaultOf(specs[name]!))),
    );
  }

  function plain(node: PackedNode): TreeNode {
    const { id, op } = node;
    // A team's type that the editor lacks is drawn as the operation that it runs.
    const type = op && !guides.has(node.type) ? op : node.type;
    const name = node.name ?? (type === node.type ? undefined : node.type);
    return { id, type, name, params: paramsOf(node) };
  }

  /** The part of a branch that stands in the file of this call, from its decorator at `from` down. */
  function partOf(branch: PackedBranch, call: number | undefined, from = 0): TreeNode {
    const stack = (branch.decorators ?? []).slice(from);
    const own = stack.filter((it) => it.call === call);
    const stacked = {
      decorators: own.map(plain),
      services: branch.services?.filter((it) => it.call === call).map(plain),
      ...(from === 0 && oddsOf(branch)),
    };
    if (branch.call === call) {
      const children = branch.children?.map((child) => partOf(child, call));
      // Transitions name states by the ids that they are drawn with.
      const states = branch.children?.map((child, i) => ({ ...child, state: children![i]!.id }));
      return { ...plain({ ...branch, children: states } as PackedNode), ...stacked, children };
    }
    let inner = branch.call;
    while (inner !== undefined && tree.calls[inner]!.call !== call) inner = tree.calls[inner]!.call;
    // A pack from a stranger may put a node under a call that does not lead to it.
    if (inner === undefined) return { ...plain(branch), ...stacked };
    const { id, type, name, tree: path } = tree.calls[inner]!;
    if (!documents.has(path)) {
      documents.set(path, emptyTree());
      const root = { ...partOf(branch, inner, from + own.length), ...NO_ODDS };
      documents.set(path, { ...emptyTree(), root });
    }
    return { id, type, name, params: { tree: path }, ...stacked };
  }

  function oddsOf({ weight, scores }: PackedBranch): Pick<TreeNode, 'weight' | 'scores'> {
    return {
      weight: typeof weight === 'object' ? { key: tree.keys[weight.key]!.name } : weight,
      scores: scores?.map((it) => ({ ...it, expression: it.expression.source })),
    };
  }

  documents.set(tree.path, emptyTree());
  const root = tree.root && partOf(tree.root, undefined);
  const whenFinished = tree.restarts ? undefined : 'stop';
  documents.set(tree.path, { ...emptyTree(), whenFinished, root });
  return Object.fromEntries(documents);
}

const NO_ODDS = { weight: undefined, scores: undefined };

const PARAM_TYPES: Partial<Record<string, TeamParam['type']>> = {
  number: 'number',
  bool: 'bool',
  key: 'key',
};

/** Enough of a game's node type to draw its cards. */
export function describedType({ name, kind, params }: PackedType): TeamNode {
  return {
    type: name,
    kind,
    params: params.map((it) => ({
      name: it.name,
      type: PARAM_TYPES[it.type] ?? 'text',
      optional: true,
    })),
  };
}
