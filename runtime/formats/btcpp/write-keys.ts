import type { TreeNode } from '../../document/tree';
import { isVectorType, zeroOf } from '../../expression/values';
import { element, elementsIn } from '../shared/element';
import { constant, ofValue, type Logic } from '../shared/logic';
import type { Written } from '../shared/origin';
import type { Branch } from '../shared/tree-writer';
import { privateStart, READ_UNSET } from './key-plan';
import { keysReadBy } from './keys';
import { keyIn } from './words';
import type { NodeWriter } from './write-nodes';

/** Text that no script can hold, since their quotes have no escape, and that a port can. */
function portText(logic: Logic | undefined): string | undefined {
  const text = logic?.op === 'value' && typeof logic.value === 'string' ? logic.value : '';
  return text.includes("'") && !keyIn(text, '') ? text : undefined;
}

/** SetBlackboard empties an entry that a script has made, so that entry goes first. */
const replacing = (key: string, value: string) => [
  element('UnsetBlackboard', { key }),
  element('SetBlackboard', { output_key: key, value }),
];

export function writeSetKey(nodes: NodeWriter, node: TreeNode, branch: Branch): Written {
  const { w, scripts } = nodes;
  const name = String(node.params?.key);
  const key = scripts.spell(name);
  const logic = scripts.assigned(node);
  const wantsPort = scripts.isOld || (w.mark(node) === 'SetBlackboard' && w.cameAs(node, 'port'));
  const value = wantsPort ? scripts.port(logic) : undefined;
  if (value !== undefined) {
    if (scripts.keys.get(name)?.start !== undefined) {
      const message = `In BehaviorTree.CPP this empties "${name}" once a script has given it its starting value.`;
      w.warn(node, message, 'Put a new Set Key in its place, or clear the starting value.');
    }
    return nodes.element(node, 'SetBlackboard', { output_key: key, value });
  }
  // UnsetBlackboard does not reach a key of the caller's.
  const text = scripts.isCalled ? undefined : portText(logic);
  if (text !== undefined && !w.cameAs(node, 'apostrophe'))
    return nodes.element(node, 'Sequence', {}, replacing(key, text));
  return nodes.element(node, 'Script', { code: scripts.script(branch) });
}

export function writeClearKey(nodes: NodeWriter, node: TreeNode): Written {
  const { w, scripts } = nodes;
  if (scripts.isOld) w.refuse(node, 'Clear Key in format 3', 'Use Set Key.');
  const name = String(w.params(node, 'key').key);
  const unset = nodes.element(node, 'UnsetBlackboard', { key: scripts.spell(name) });
  if (w.cameAs(node, 'unset') || (!scripts.isCalled && !scripts.isRead(name))) return unset;

  const why = scripts.isCalled
    ? 'a subtree cannot unset a key of its caller’s'
    : 'a script throws if it reads an unset key';
  const type = scripts.typeOf(name);
  if (!type || type === 'entity' || isVectorType(type)) {
    const remedy = type ? 'Clear it with a node type of your own.' : `Declare "${name}".`;
    w.warn(node, `In BehaviorTree.CPP ${why}, such as "${name}".`, remedy);
    return unset;
  }
  const zero = zeroOf(type);
  w.warn(
    node,
    `In BehaviorTree.CPP ${why}, so this writes ${JSON.stringify(zero)}. The game’s own nodes will find "${name}" set.`,
    'Use Set Key to see the same here.',
  );
  return nodes.element(node, 'Script', { code: scripts.statement(node, name, ofValue(zero)) });
}

/** Where a problem with a key belongs: at its declaration, if this tree has that. */
function placeOf({ w }: NodeWriter, name: string, indexes: ReadonlyMap<string, number>) {
  return w.keys.has(name) ? ['keys', indexes.get(name)!] : undefined;
}

/** The top tree gives every shared key its value, once, and a subtree does so for its local keys. */
export function startingValues(nodes: NodeWriter): Written | undefined {
  const { w, scripts } = nodes;
  const given = scripts.plan.givenTo(w.main).get(w.document);
  const indexes = new Map(w.tree.keys.map(({ name }, index) => [name, index]));
  const statements: string[] = [];
  const steps: Written[] = [];
  for (const [name, key] of scripts.keys) {
    const start = given ? privateStart(key) : key.start;
    if (start === undefined || (given && (!key.isLocal || given.has(name)))) continue;
    const at = placeOf(nodes, name, indexes) ?? ['keys'];
    const text = typeof start === 'string' ? portText(constant(start)) : undefined;
    if (scripts.isOld)
      w.refuse(
        at,
        `starting values in format 3, and "${name}" has one`,
        'Clear it, and use Set Key.',
      );
    else if (text !== undefined) steps.push(...replacing(scripts.spell(name), text));
    else statements.push(scripts.statement(at, name, ofValue(start)));
  }
  if (statements.length > 0) steps.unshift(element('Script', { code: statements.join('; ') }));
  if (steps.length === 0) return undefined;
  return element('RunOnce', {}, steps[1] ? [element('Sequence', {}, steps)] : steps);
}

/** Here an unset key reads as zero. Export does not write that zero, over what the game may have. */
export function warnOfUnsetKeys(nodes: NodeWriter, top: Written): void {
  const { w, scripts } = nodes;
  const live = [...scripts.plan.liveNodes(w.document.root)];
  for (const name of new Set(live.flatMap((node) => scripts.plan.keysNamedBy(node).scripted))) {
    const key = w.keys.get(name);
    if (key && !/^(enum|implied)$/.test(w.mark(key) ?? '')) w.cameAs(key, READ_UNSET);
  }
  const unset = new Map<string, TreeNode | undefined>();
  for (const [name, { start, reader }] of scripts.isCalled ? [] : scripts.keys)
    if (reader && start === undefined) unset.set(name, reader);
  // The key that stands for a RunOnce is only written once that node's shape has changed.
  const implied = w.tree.keys.filter((key) => w.mark(key) === 'implied' && key.value === undefined);
  const read = new Set(implied.length > 0 ? [...elementsIn(top)].flatMap(keysReadBy) : []);
  for (const { name } of implied) if (read.has(name)) unset.set(name, undefined);

  const indexes = new Map(w.tree.keys.map(({ name }, index) => [name, index]));
  for (const [name, reader] of unset) {
    w.warn(
      placeOf(nodes, name, indexes) ?? reader,
      `BehaviorTree.CPP throws if a script reads "${name}" before it is written.`,
      'Give it a starting value, or let the game write it first.',
    );
  }
}
