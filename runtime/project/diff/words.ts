import { shownPath } from '../../document/conflicts';
import type { Conflict, Side, Spot, ValueConflict } from '../../document/conflicts';
import { spellingOf } from '../../document/json/kept-number';
import { isObject } from '../../document/json/shape';
import { sameValue } from '../../document/same-value';
import { isBinding } from '../../document/signature';
import { isTree, ROOT_ID, type TreeDocument, type TreeNode } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { summarise } from '../../nodes/wording';
import { findNode } from '../edit/places';
import { ownPart } from '../merge/flat';
import { FILE_ROLE, nodeRole } from '../merge/roles';
import { valueAt } from '../merge/values';

// How changes and conflicts are put to a designer.

const ITEM_NOUNS: Record<string, string> = {
  keys: 'key',
  events: 'event',
  timestamps: 'timestamp',
  uses: 'key set',
  enums: 'enum',
  options: 'option',
  values: 'starting value',
  presets: 'preset',
  entities: 'entity',
  routes: 'route',
  notes: 'note',
  nodes: 'node type',
  walls: 'wall',
  inputs: 'input',
  expectations: 'expectation',
  measures: 'measure',
  transitions: 'transition',
  scores: 'factor',
};

const LONGEST_KEPT = 80;

export function valueWords(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (isBinding(value) && Object.keys(value).length === 1) return `key ${value.key}`;
  if (Array.isArray(value)) return `[${value.map(valueWords).join(', ')}]`;
  if (!isObject(value) || Object.keys(value).length === 0)
    return spellingOf(value) ?? JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([name, it]) => `${name}: ${valueWords(it)}`)
    .join(', ')} }`;
}

/** `['keys', 'health', 'value']` is `key "health": value`. */
export function pathWords(path: readonly string[], ofNode: boolean): string {
  const steps = shownPath(path, ofNode);
  const [first = '', name, ...rest] = steps;
  const noun =
    Object.hasOwn(ITEM_NOUNS, first) && !(ofNode && (first === 'keys' || first === 'values'))
      ? ITEM_NOUNS[first]
      : undefined;
  if (!noun || name === undefined) return steps.join('.');
  return `${noun} "${name}"${rest.length > 0 ? `: ${rest.join('.')}` : ''}`;
}

export function itemNoun(list: string): string {
  return Object.hasOwn(ITEM_NOUNS, list) ? ITEM_NOUNS[list]! : `in ${list}`;
}

/** Its name, or else what its card says. */
export function nodeWords(node: TreeNode, guides: Guides): string {
  const guide = guides.get(node.type);
  const title = guide?.title ?? node.type;
  const summary = guide && guide.node.kind !== 'composite' ? summarise(guide, node.params) : '';
  const label = node.name || summary.replace(/^“(.*)”$/s, '$1');
  return label ? `${title} "${label}"` : title;
}

export function homeWords(
  tree: TreeDocument,
  { parent, list }: Pick<Spot, 'parent' | 'list'>,
  guides: Guides,
): string {
  if (parent === undefined) return 'the detached branches';
  const node = findNode(tree, parent);
  const label =
    parent === ROOT_ID ? 'the Root' : node ? nodeWords(node, guides) : 'a node that is gone';
  return list === 'children' ? label : `the ${list} of ${label}`;
}

/** What a conflict is about, and what each side would make of it. */
export function conflictWords(
  document: unknown,
  conflict: Conflict,
  guides: Guides,
): Record<'subject' | Side, string> {
  const tree = isTree(document) ? document : undefined;
  const label = (id: string) => {
    const node = tree && findNode(tree, id);
    return node ? nodeWords(node, guides) : id;
  };
  /** Where the two sides would read the same, `ids` tells them apart. */
  function both(subject: string, words: (side: Side) => string, ids?: (side: Side) => string) {
    const isAlike = ids && words('ours') === words('theirs');
    const told = (side: Side) => words(side) + (isAlike ? ` [${ids(side)}]` : '');
    return { subject, ours: told('ours'), theirs: told('theirs') };
  }
  switch (conflict.clash) {
    case 'value': {
      const { node, path } = conflict;
      const subject = [node !== undefined && label(node), pathWords(path, node !== undefined)]
        .filter(Boolean)
        .join(': ');
      const absent = node === undefined ? 'Removed' : 'The default';
      return both(subject, (side) => {
        const value = conflict[side];
        if (path.length === 0 && isObject(value))
          return nodeWords({ ...value, name: undefined } as unknown as TreeNode, guides);
        if (value === undefined) return absent;
        if (isAboutWrites(conflict) && Array.isArray(value)) return writesWords(value);
        const isKept = node === undefined && path.length === 2 && isObject(value);
        if (!isKept || conflict[side === 'ours' ? 'theirs' : 'ours'] !== undefined)
          return valueWords(value);
        const { name, ...rest } = value;
        const words = Object.keys(rest).length > 0 ? valueWords(rest) : '';
        return words && words.length <= LONGEST_KEPT ? `Kept, as ${words}` : 'Kept';
      });
    }
    case 'removal':
      return both(label(conflict.node), (side) =>
        side === conflict.removedBy ? 'Removed' : 'Kept, with changes',
      );
    case 'place':
      return both(
        `${label(conflict.node)}: its place`,
        (side) => {
          const spot = conflict[side];
          return spot.parent === undefined || !tree
            ? 'Detached'
            : `Under ${homeWords(tree, spot, guides)}`;
        },
        (side) => conflict[side].parent ?? conflict.node,
      );
    case 'order':
      return both(
        `${label(conflict.node)}: the order of its ${conflict.list}`,
        (side) => conflict[side].map(label).join(', '),
        (side) => conflict[side].join(', '),
      );
  }
}

const isAboutWrites = ({ node, path }: ValueConflict) =>
  node === undefined && path.length === 3 && path[0] === 'events' && path[2] === 'set';

const writesWords = (writes: readonly unknown[]) =>
  writes.map((write) => [write].flat().join(' = ')).join(', then ') || 'No writes';

/** The value that a conflict is about, in words, if the document holds neither side's. */
export function thirdValueWords(
  document: unknown,
  conflict: Conflict,
  guides: Guides,
): string | undefined {
  if (conflict.clash !== 'value') return undefined;
  const node = isTree(document) && conflict.node !== undefined && findNode(document, conflict.node);
  const value = node
    ? valueAt(ownPart(node), nodeRole(guides.get(node.type)?.node), conflict.path)
    : valueAt(document, FILE_ROLE, conflict.path);
  if (sameValue(value, conflict.ours) || sameValue(value, conflict.theirs)) return undefined;
  return conflictWords(document, { ...conflict, ours: value }, guides).ours;
}
