import { writesOf } from '../../document/event-writes';
import { isObject, own } from '../../document/json/shape';
import { sameValue } from '../../document/same-value';
import { defaultOf, type NodeSignature } from '../../document/signature';
import { isTree, type TreeDocument, type TreeNode } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { counted } from '../../nodes/wording';
import { placesOf, type Place } from '../edit/places';
import { idsAt, ownPart, sameHome, withoutNodes } from '../merge/flat';
import { alignedWith } from '../merge/identity';
import { longestRise } from '../merge/longest-rise';
import { byContents, byName, FILE_ROLE, isCollection, isRecord } from '../merge/roles';
import { nodeRole, roleWithin, type Role } from '../merge/roles';
import type { Path } from '../merge/values';
import type { Version } from '../merge/versions';
import { homeWords, itemNoun, nodeWords, pathWords, valueWords } from './words';

export interface Change {
  /** `layout` is for cards that moved on the canvas, which changes no behaviour. */
  readonly kind: 'added' | 'removed' | 'moved' | 'changed' | 'layout';
  /** The id of the node, if it is about one. */
  readonly node?: string;
  /** What it is about, and then what became of that. */
  readonly subject: string;
  readonly detail: string;
}

/** What differs between two versions of a file. Nodes go by their ids in the later one. */
export function diffVersions(before: Version, after: Version, guides: Guides): Change[] {
  const [old, now] = [before.document, after.document];
  if (!isTree(old) || !isTree(now)) return diffDocuments(old, now, guides);
  const earlier = alignedWith({ tree: now, text: after.text }, { tree: old, text: before.text });
  return diffDocuments(earlier, now, guides);
}

/** What differs between two of Espalier's JSON documents, in which one id means one node. */
export function diffDocuments(before: object, after: object, guides: Guides): Change[] {
  if (!isTree(before) || !isTree(after)) return diffValues(before, after, FILE_ROLE, [], false);
  const shifted = Object.entries(after.layout).filter(([id, at]) => {
    const isNew = placesOf(after).has(id) && !placesOf(before).has(id);
    return !isNew && !sameValue(at, own(before.layout, id));
  }).length;
  const layout: Change = {
    kind: 'layout',
    subject: counted(shifted, 'card'),
    detail: 'placed anew on the canvas',
  };
  return [
    ...diffNodes(before, after, guides),
    ...diffValues(withoutNodes(before), withoutNodes(after), FILE_ROLE, [], false),
    ...(shifted > 0 ? [layout] : []),
  ];
}

function diffNodes(before: TreeDocument, after: TreeDocument, guides: Guides): Change[] {
  const [old, now] = [placesOf(before), placesOf(after)];
  const changes: Change[] = [];
  const add = (kind: Change['kind'], node: TreeNode, detail: string) =>
    changes.push({ kind, node: node.id, subject: nodeWords(node, guides), detail });
  const where = (tree: TreeDocument, { parent, slot }: Place) =>
    homeWords(tree, { parent, list: slot }, guides);
  const shuffled = shuffledIn(before, after);

  for (const [id, place] of now) {
    const was = old.get(id);
    if (!was) {
      add(
        'added',
        place.node,
        `to ${where(after, place)}${place.parent ? `, at place ${place.index + 1}` : ''}`,
      );
      continue;
    }
    if (!sameHome(was, place))
      add('moved', place.node, `from ${where(before, was)} to ${where(after, place)}`);
    else if (shuffled.has(id))
      add(
        'moved',
        place.node,
        `from place ${was.index + 1} to ${place.index + 1} in ${where(after, place)}`,
      );
    if (was.node === place.node || sameValue(ownPart(was.node), ownPart(place.node))) continue;
    const signature =
      was.node.type === place.node.type ? guides.get(was.node.type)?.node : undefined;
    const [earlier, later] = [was, place].map(({ node }) => withKnownDefaults(node, signature));
    const role = nodeRole(signature);
    for (const { kind, subject, detail } of diffValues(earlier, later, role, [], true)) {
      add(
        'changed',
        place.node,
        kind === 'changed' ? `${subject} ${detail}` : `${kind} ${subject} ${detail}`.trim(),
      );
    }
  }
  for (const [id, place] of old)
    if (!now.has(id)) add('removed', place.node, `from ${where(before, place)}`);
  return changes;
}

/** A team's default may differ between the versions, so a parameter that follows one stays out. */
function withKnownDefaults(node: TreeNode, signature: NodeSignature | undefined): TreeNode {
  const defaults = Object.entries(signature?.params ?? {})
    .filter(([name]) => !signature?.teamParams?.includes(name))
    .map(([name, spec]) => [name, defaultOf(spec)] as const);
  return { ...ownPart(node), params: { ...Object.fromEntries(defaults), ...node.params } };
}

/** The fewest nodes whose moving explains each new order of siblings. */
function shuffledIn(before: TreeDocument, after: TreeDocument): Set<string> {
  const old = placesOf(before);
  const shuffled = new Set<string>();
  for (const place of placesOf(after).values()) {
    if (place.index > 0 || !place.parent) continue;
    const stayed = idsAt(after, place).filter((id) => sameHome(old.get(id), place));
    const steady = longestRise(stayed.map((id) => old.get(id)!.index));
    stayed.forEach((id, i) => steady.has(i) || shuffled.add(id));
  }
  return shuffled;
}

/** A factor goes by its expression, so that a new curve is told as a change to it. */
const FACTORS: Role = { namedBy: 'expression' };

function diffValues(
  before: unknown,
  after: unknown,
  role: Role,
  path: Path,
  ofNode: boolean,
): Change[] {
  if (role.isQuiet || sameValue(before, after)) return [];
  const subject = pathWords(path, ofNode);
  const inside = (old: ReadonlyMap<string, unknown>, now: ReadonlyMap<string, unknown>) =>
    [...new Set([...now.keys(), ...old.keys()])].flatMap((name) =>
      diffValues(old.get(name), now.get(name), roleWithin(role, name), [...path, name], ofNode),
    );

  const reordered: Change = { kind: 'changed', subject, detail: 'in another order' };

  if (isRecord(role, before) && isRecord(role, after)) {
    const [old, now] = [before ?? {}, after ?? {}];
    const members = (it: object) =>
      new Map(Object.entries(it).filter(([name]) => !role.hasWrites || name !== 'setOrder'));
    const keys = (event: object) => writesOf(event).map(([key]) => key);
    const changes = inside(members(old), members(now));
    return role.hasWrites && isReordered(keys(old), keys(now)) ? [...changes, reordered] : changes;
  }
  if (!role.isWhole && isCollection(before) && isCollection(after)) {
    const naming = ofNode && path.at(-1) === 'scores' ? FACTORS : role;
    const named = [byName(naming, before), byName(naming, after)] as const;
    const [old, now] =
      named[0] && named[1] ? [named[0], named[1]] : [byContents(before), byContents(after)];
    // The list belongs to something with a name, such as an enum or an entity.
    const owner = !ofNode && path.length > 2 ? pathWords(path.slice(0, 2), false) : undefined;
    const whose = (kind: string) => (owner ? ` ${kind === 'added' ? 'to' : 'from'} ${owner}` : '');
    const only = (kind: 'added' | 'removed', items: typeof old, others: typeof old) =>
      [...items].flatMap(([text, item]) =>
        others.has(text)
          ? []
          : { kind, subject: itemNoun(path.at(-1)!), detail: valueWords(item) + whose(kind) },
      );
    const changes =
      old === named[0]
        ? inside(old, now)
        : [...only('added', now, old), ...only('removed', old, now)];
    return isReordered([...old.keys()], [...now.keys()]) ? [...changes, reordered] : changes;
  }
  if ((isObject(before) && after === undefined) || (isObject(after) && before === undefined)) {
    const { name, id, ...rest } = (after ?? before) as Record<string, unknown>;
    if (ofNode && path.at(-2) === 'scores') delete rest.expression;
    const detail = Object.keys(rest).length > 0 ? valueWords(rest) : '';
    return [{ kind: after ? 'added' : 'removed', subject, detail }];
  }
  const isParam = ofNode && path.length === 2 && path[0] === 'params';
  const words = (value: unknown) =>
    isParam && value === undefined ? 'not set' : valueWords(value);
  return [{ kind: 'changed', subject, detail: `${words(before)} → ${words(after)}` }];
}

/** Whether the items that two lists share stand in another order. */
function isReordered(before: readonly string[], after: readonly string[]): boolean {
  const [old, now] = [new Set(before), new Set(after)];
  return !sameValue(
    before.filter((it) => now.has(it)),
    after.filter((it) => old.has(it)),
  );
}

const VERBS = {
  added: 'Added',
  removed: 'Removed',
  moved: 'Moved',
  changed: 'Changed',
  layout: 'Layout:',
};

/** A change as one line, with the node's id. */
export function changeLine({ kind, node, subject, detail }: Change): string {
  const about = `${VERBS[kind]} ${subject}${node === undefined ? '' : ` [${node}]`}`;
  return detail === '' ? about : `${about}${kind === 'changed' ? ':' : ''} ${detail}`;
}
