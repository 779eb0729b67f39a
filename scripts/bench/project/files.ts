import { BUILT_IN } from '../../../runtime/catalogue';
import { emptyTree, type TreeDocument, type TreeNode } from '../../../runtime/document/tree';
import { writeTree } from '../../../runtime/document/tree-file';

export const SIZES = [200, 2000] as const;
/** Trees come in families: one calls the next three, and each of those calls two more. */
const FAMILY = 10;
const BRANCHES = 11;

export const pathOf = (tree: number) => `trees/${Math.floor(tree / 50)}/tree-${tree}.bt.json`;

function callsOf(tree: number): number[] {
  const at = tree % FAMILY;
  const offsets = at === 0 ? [1, 2, 3] : at <= 3 ? [2 + at * 2, 3 + at * 2] : [];
  return offsets.map((offset) => tree - at + offset);
}

/** 100 nodes, rows included, with a stored layout. Every tenth tree has a warning. */
export function treeOf(tree: number, seconds = 2): TreeDocument {
  const own = `alert${tree}`;
  const calls = callsOf(tree);
  const layout: Record<string, [number, number]> = { top: [0, 140] };
  const children = Array.from({ length: BRANCHES }, (_, branch): TreeNode => {
    const called = calls[branch];
    const tasks = [
      { type: 'SetKey', params: { key: own, value: branch } },
      { type: 'Wait', params: { seconds } },
      { type: 'Log', params: { message: `Step ${branch} of ${tree}` } },
      { type: 'SendEvent', params: { event: 'Hit' } },
      { type: 'WaitUntil', params: { expression: `health > ${branch} and ${own} < 20` } },
      called === undefined
        ? { type: 'LuaTask', params: { script: `scripts/task-${Math.floor(tree / FAMILY)}.lua` } }
        : { type: 'Subtree', params: { tree: pathOf(called) } },
    ].map((task, at) => ({ id: `t${branch}-${at}`, ...task }));
    layout[`b${branch}`] = [(branch - 5) * 1200, 280];
    tasks.forEach(({ id }, at) => (layout[id] = [(branch - 5) * 1200 + (at - 2.5) * 200, 460]));
    const key = tree % FAMILY === 9 && branch === 0 ? 'undeclared' : 'health';
    return {
      id: `b${branch}`,
      type: 'Sequence',
      name: `Plan ${tree}.${branch}`,
      decorators: [
        {
          id: `d${branch}`,
          type: 'Blackboard',
          params: { key, test: '>', value: branch, aborts: 'both' },
        },
      ],
      services: [
        { id: `s${branch}`, type: 'UpdateKey', params: { key: own, expression: `${own} + 1` } },
      ],
      children: tasks,
    };
  });
  return {
    ...emptyTree(),
    keys: [
      { name: 'health', type: 'float', value: 100 },
      { name: own, type: 'int', value: 0 },
    ],
    events: [{ name: 'Hit', set: { health: 'health - 1' } }],
    root: { id: 'top', type: 'Selector', children },
    layout,
  };
}

export const textOf = (tree: TreeDocument) => writeTree(tree, BUILT_IN.types);

/** A project of this many trees, with a script for each family. */
export function filesOf(trees: number): Record<string, string> {
  const files: Record<string, string> = {};
  for (let tree = 0; tree < trees; tree++) {
    files[pathOf(tree)] = textOf(treeOf(tree));
    files[`scripts/task-${Math.floor(tree / FAMILY)}.lua`] =
      'function OnStateUpdate()\n  Blackboard:SetFloat("health", 50)\n  return NodeStatus.Success\nend\n';
  }
  return files;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** By what was measured, its samples at each of `SIZES`, or at rest and under load. */
export type Samples = Record<string, [small: number[], large: number[]]>;

export function record(samples: Samples, size: number, measured: Record<string, number>): void {
  for (const [name, value] of Object.entries(measured)) {
    (samples[name] ??= [[], []])[size === SIZES[0] ? 0 : 1].push(value);
  }
}
