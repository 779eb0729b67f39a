import type { TreeNode } from '../../document/tree';
import { element } from '../shared/element';
import type { Written } from '../shared/origin';
import { wordFor } from '../shared/tree-writer';
import { isXmlName } from '../shared/write-xml';
import { CATEGORIES, FORBIDDEN, isPortName, keyIn } from './words';
import type { NodeWriter } from './write-nodes';

/** A node that the game implements, with its parameters as ports. Any other is refused. */
export function writeTeamNode(
  nodes: NodeWriter,
  node: TreeNode,
  children: Written[],
  ...usable: string[]
): Written {
  const { w, scripts } = nodes;
  const [name, attrs] = w.own(node, scripts.braced, ...usable);
  for (const param of w.definition(node)?.params ?? []) {
    const value = attrs[param.name];
    if (value === undefined) continue;
    if (!isPortName(param.name) && !w.cameAs(node, `port ${param.name}`)) {
      const remedy =
        'Rename it in the node type. It must start with a letter, and have no spaces or dots.';
      w.refuse(node, `way to pass a parameter called "${param.name}"`, remedy);
    }
    if (param.type === 'text' && keyIn(String(value), param.name)) {
      const message = `BehaviorTree.CPP takes the text ${value} for the name of a key.`;
      w.differs(node, 'braces', message, 'Leave out the braces, or make the parameter a key.');
    }
  }
  if (isXmlName(name) && (!FORBIDDEN.test(name) || w.cameAs(node, 'tag')))
    return nodes.element(node, name, attrs, children);
  const tag = wordFor(CATEGORIES, w.project.types.get(node.type)?.kind) ?? 'Decorator';
  return nodes.element(node, tag, { ID: name, ...attrs }, children);
}

/** A team's condition is a decorator there. Over a node that succeeds, it only gives its answer. */
export function teamCheck(nodes: NodeWriter, node: TreeNode, ...usable: string[]): Written {
  const body = [element('AlwaysSuccess')];
  const check = writeTeamNode(nodes, node, body, 'invert', 'continuous', ...usable);
  return nodes.w.peek(node).invert ? element('Inverter', {}, [check]) : check;
}
