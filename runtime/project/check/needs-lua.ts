import type { Problem } from '../../document/problem';
import { RUNTIME_TITLES, type RuntimeTarget } from '../../document/project-file';
import type { TreeDocument, TreeNode } from '../../document/tree';
import type { NodeType } from '../../nodes/node-type';

/** Whether each node of this type names a script of its own, as a Lua Task does. */
export const takesScript = ({ params }: Pick<NodeType, 'params'>) =>
  Object.values(params).some(({ type }) => type === 'script');

/** The nodes of a tree that run Lua, which only the JavaScript runtime has. */
export function needsLua(
  file: string,
  tree: TreeDocument,
  types: ReadonlyMap<string, NodeType>,
  target: RuntimeTarget,
): Problem[] {
  const language = RUNTIME_TITLES[target];
  const problems: Problem[] = [];
  const waiting: TreeNode[] = tree.root ? [tree.root] : [];
  for (const node of waiting) {
    if (node.disabled) continue;
    for (const list of [node.decorators, node.services, node.children])
      for (const below of list ?? []) waiting.push(below);
    const type = types.get(node.type);
    const place = { code: 'needs-lua', file, node: node.id };
    if (type && takesScript(type)) {
      problems.push({
        ...place,
        severity: 'error',
        message: `This node runs Lua, and the project’s target, ${language}, has none.`,
        remedy: `Use built-in nodes, or a node type of the team’s that the game implements in ${language}.`,
      });
    } else if (type?.script !== undefined && !node.silence?.includes(place.code)) {
      problems.push({
        ...place,
        severity: 'warning',
        message: `"${type.script}" plays this node only in the editor, since ${language} has no Lua.`,
        remedy: `Give the game code of its own for ${node.type}, and then silence this warning.`,
      });
    }
  }
  return problems;
}
