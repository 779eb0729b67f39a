import type { TeamNode } from '../../document/node-types';
import { isDecoratorKind, withDefaults } from '../../document/signature';
import type { TreeDocument, TreeNode } from '../../document/tree';
import type { NodeTypes } from '../../nodes/node-type';
import { playsAsBuiltIn } from '../../nodes/team/specs';
import { homeOf } from './origin';
import type { Exporter } from './format';
import type { TreeWriter } from './tree-writer';

/** Whether the format can name this team type, for the game to implement. */
export function goesByName(format: Exporter, definition: TeamNode): boolean {
  const home = homeOf(definition);
  // A team can write any task again for a new engine, but not what only stands in for one's logic.
  const travels = home === undefined || definition.kind === 'task';
  return home === format.name || (travels && format.teamKinds.includes(definition.kind));
}

/** The built-in that a team type plays as, if the format has it. An imported type only resembles it. */
export function modelOf(format: Exporter, definition: TeamNode): string | undefined {
  const isModelled = playsAsBuiltIn(definition.kind) && !homeOf(definition);
  const model = isModelled ? definition.playsAs?.type : undefined;
  return model !== undefined && format.holds.includes(model) ? model : undefined;
}

/** Whether the compiler keeps anything of this branch. */
export function isLive(node: TreeNode, types: NodeTypes): boolean {
  const child = isDecoratorKind(types.get(node.type)?.kind ?? 'task') && node.children?.[0];
  return child ? isLive(child, types) : !node.disabled;
}

/**
 * The tree in the terms in which it plays, so that no exporter needs to know these rules: a team
 * type is the built-in that it plays as, and a node with nothing under it is a task that fails.
 * Every node keeps its id, and a tree that needs no change is answered as it is.
 */
export function asPlayed(w: TreeWriter, tree: TreeDocument): TreeDocument {
  const { types, definitions } = w.project;

  function asBuiltIn(node: TreeNode): TreeNode {
    const definition = definitions.get(node.type);
    const signature = types.get(node.type);
    const model = definition && types.get(modelOf(w.format, definition) ?? '');
    if (!signature || model?.kind !== signature.kind || w.cameAs(node, 'team type')) return node;
    // Parameters that the built-in lacks can only be meant for the game's own code.
    const extra = definition!.params.find(({ name }) => !Object.hasOwn(model!.params, name));
    if (extra && goesByName(w.format, definition!)) return node;
    if (extra && !node.disabled) {
      w.warn(
        node,
        `This is exported as the ${model!.type} that it plays as, which has no "${extra.name}".`,
        'Give the game that value in another way.',
      );
    }
    return { ...node, type: model!.type, params: withDefaults(signature, node.params) };
  }

  function isEmpty({ type, children = [], disabled }: TreeNode): boolean {
    const kind = types.get(type)?.kind ?? 'task';
    if (disabled) return false;
    if (kind === 'composite') return !children.some((child) => isLive(child, types));
    return isDecoratorKind(kind) && children.length === 0;
  }

  function failing(node: TreeNode): TreeNode {
    const leaf = { ...node, children: undefined };
    if (w.format.holds.includes('Finish'))
      return { ...leaf, type: 'Finish', params: { result: 'failure' } };
    const decorators = [...(node.decorators ?? []), { id: node.id, type: 'ForceFailure' }];
    return { ...leaf, type: 'Wait', params: { seconds: 0 }, decorators };
  }

  function visit(given: TreeNode, runs: boolean): TreeNode {
    const isFailing = runs && isEmpty(given) && !w.cameAs(given, 'empty');
    const node = isFailing ? failing(given) : asBuiltIn(given);
    const decorators = mapped(node.decorators, asBuiltIn);
    const children = mapped(node.children, (child) => visit(child, runs));
    const isSame = decorators === node.decorators && children === node.children;
    return isSame ? node : { ...node, decorators, children };
  }

  const root = tree.root && visit(tree.root, true);
  const detached = mapped(tree.detached, (node) => visit(node, false))!;
  return root === tree.root && detached === tree.detached ? tree : { ...tree, root, detached };
}

/** The list itself where no item changes. */
function mapped(nodes: readonly TreeNode[] | undefined, change: (node: TreeNode) => TreeNode) {
  const changed = nodes?.map(change);
  return changed?.some((node, index) => node !== nodes![index]) ? changed : nodes;
}
