import { fileStem } from '../../document/paths';
import type { TreeNode } from '../../document/tree';
import { isNumberType } from '../../expression/values';
import type { KeyType, Value } from '../../expression/values';
import type { ProjectView } from '../shared/format';
import { markOf, TAG, type Written } from '../shared/origin';
import { asInt } from './arithmetic';
import { callParams, privateStart, type SeenKey } from './key-plan';
import { asReal } from './scripts';
import { BUILT_INS, FORBIDDEN, isPlainText, isPortName } from './words';
import type { NodeWriter } from './write-nodes';

/** The `ID` that it came with, or else its file's name, in a form that the engine loads. */
export function treeId(project: ProjectView, path: string): string {
  const imported = markOf(project.tree(path), 'btcpp', 'name');
  if (imported !== undefined) return imported;
  const id = fileStem(path).replace(new RegExp(FORBIDDEN, 'gu'), '_');
  return id === '' || BUILT_INS.test(id) || project.definitions.has(id) ? `${id}Tree` : id;
}

/** The engine gives a port's literal the type that it has by the look of it. */
function literal(value: Value, type: KeyType | undefined): string {
  if (typeof value === 'boolean') return String(Number(value));
  if (typeof value === 'number')
    return type === 'int' || type === 'entity' ? String(asInt(value)) : asReal(String(value));
  return typeof value === 'string' ? value : (value?.join(';') ?? '');
}

/** There a subtree's keys are private unless the call shares them; here it is the other way round. */
export function writeCall(nodes: NodeWriter, node: TreeNode): Written {
  const { w, scripts } = nodes;
  w.params(node, 'tree', 'keys', 'values');
  const { path, keys, values } = callParams(node);
  const callee = w.project.tree(path);
  const seen = scripts.plan.keysOf(callee);
  w.calls.set(path, node);

  const literals = new Map<string, string>();
  for (const [name, value] of values) {
    const isImported = typeof value !== 'object' && w.cameAs(node, `${name}=${value}`);
    if (value !== null)
      literals.set(name, isImported ? String(value) : literal(value, seen.get(name)?.type));
    if (!isImported) warnOfText(nodes, node, name, value);
  }
  const isNamed = (name: string) => keys.has(name) || literals.has(name);
  for (const [name, key] of seen) {
    // The subtree cannot start a key that other calls give it, so this call does.
    const isLeft =
      key.isLocal && !isNamed(name) && scripts.plan.givenTo(w.main).get(callee!)?.has(name);
    const start = isLeft ? privateStart(key) : undefined;
    if (start !== undefined) literals.set(name, literal(start, key.type));
    warnOfText(nodes, node, name, start);
    const isPrivate = !keys.has(name) && (key.isLocal || values.has(name));
    if (!isPrivate) warnOfOtherType(nodes, node, keys.get(name) ?? name, key);
    else if (key.reader && !literals.has(name) && privateStart(key) === undefined) {
      const message = `BehaviorTree.CPP throws if a script of ${path} reads "${name}" before it is written.`;
      w.warn(node, message, 'Give it a value in this call.');
    }
  }

  const isApart = (name: string) => seen.get(name)?.isLocal || values.has(name);
  const names = [...new Set([...seen.keys(), ...values.keys()])];
  const locals = names.filter((name) => isApart(name) && !name.startsWith('_'));
  const shared = names.filter((it) => !isApart(it) && !seen.get(it)!.isRooted && !keys.has(it));
  const didShare = w.mark(node, 'shares') !== undefined;
  const wantsAll = didShare || shared.length > 0 || (!callee && !w.mark(w.tree, 'source'));
  const sharesAll = wantsAll && locals.every(isNamed);
  for (const key of shared) if (!sharesAll || key.startsWith('_')) keys.set(key, key);
  for (const name of sharesAll ? locals : []) if (keys.get(name) === name) keys.delete(name);

  const isPlus =
    w.mark(node) === 'SubTreePlus' ||
    (scripts.isOld && (literals.size > 0 || (sharesAll && keys.size > 0)));
  const isBare = scripts.isOld && !isPlus;
  const ports = [
    ...[...keys].map(([port, key]) => [port, isBare ? key : scripts.braced(key)] as const),
    ...literals,
  ];
  for (const [port] of ports) {
    if (!isPortName(port) && (/^(name|ID)$/.test(port) || !w.cameAs(node, `port ${port}`))) {
      const remedy =
        'Rename that key of the subtree. It must start with a letter, and have no spaces or dots.';
      w.refuse(node, `way to pass a key called "${port}"`, remedy);
    }
  }
  const sharing = isBare ? '__shared_blackboard' : isPlus ? '__autoremap' : '_autoremap';
  const attrs = {
    ID: treeId(w.project, path),
    ...Object.fromEntries(ports),
    name: nodes.callName(node),
    [sharing]: sharesAll || undefined,
  };
  return { ...nodes.element(node, isPlus ? 'SubTreePlus' : 'SubTree', attrs), tied: [TAG, 'ID'] };
}

function warnOfText({ w }: NodeWriter, call: TreeNode, name: string, value: unknown): void {
  if (typeof value !== 'string' || isPlainText(value)) return;
  w.warn(
    call,
    `BehaviorTree.CPP takes the text "${value}" that "${name}" starts as for a number or a key.`,
    'Write it with Set Key in the subtree.',
  );
}

/** The subtree's scripts are written for its own declaration, where here the caller's wins. */
function warnOfOtherType(nodes: NodeWriter, call: TreeNode, name: string, { type }: SeenKey): void {
  const ours = nodes.scripts.typeOf(name);
  if (!type || !ours || type === ours || !isNumberType(type)) return;
  nodes.w.differs(
    call,
    'key types',
    `"${name}" is ${ours} here and ${type} in the subtree, so BehaviorTree.CPP may round it differently, or throw.`,
    'Give the two keys one type.',
  );
}
